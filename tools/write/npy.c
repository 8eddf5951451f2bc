/* The counts as a uint64 array, or the sums of the weights as a float64 one. */
#include "write/figures.h"

#include <string.h>

/* The format wants the data to start at a multiple of 64. The signature, version and length take 10. */
#define HEADER_SIZE (192 - 10)

bool write_npy(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    const struct shape shape = shape_of(result);
    char header[HEADER_SIZE];
    snprintf(header, sizeof header, "{'descr': '%c%c8', 'fortran_order': False, 'shape': (%s%s), }",
             host_is_little_endian() ? '<' : '>', result->weights ? 'f' : 'u', shape.text,
             strchr(shape.text, ',') ? "" : ",");
    if (result->sections & SECTION_OPENING)
        fprintf(to, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_SIZE, 0, HEADER_SIZE - 1, header);
    if (!(result->sections & SECTION_BODY))
        return true;
    if (!result->weights)
        fwrite(result->arrays.counts, result->arrays.counts_size, 1, to);
    for (size_t i = 0; result->weights && i < result->count * result->bins; i++)
        fwrite(&result->arrays.sums[i].sumw, sizeof(double), 1, to);
    return true;
}
