/* The counts as a uint64 array of shape (channels, bins), or (bins,) for one channel. */
#include "write/histograms.h"

#include <inttypes.h>

/* The format wants the data to start at a multiple of 64. The signature, version and length take 10. */
#define HEADER_SIZE (128 - 10)

void write_npy(FILE *to, const struct histograms *result, const struct options *options)
{
    (void)options;
    char shape[32];
    if (result->channels == 1)
        snprintf(shape, sizeof shape, "%" PRIu32 ",", result->bins);
    else
        snprintf(shape, sizeof shape, "%" PRIu32 ", %" PRIu32, result->channels, result->bins);
    char header[HEADER_SIZE];
    snprintf(header, sizeof header, "{'descr': '%cu8', 'fortran_order': False, 'shape': (%s), }",
             host_is_little_endian() ? '<' : '>', shape);
    fprintf(to, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_SIZE, 0, HEADER_SIZE - 1, header);
    fwrite(result->counts, sizeof *result->counts, (size_t)result->channels * result->bins, to);
}
