/* A row for each bin, and a column for each channel. */
#include "write/histograms.h"

#include <inttypes.h>

void write_csv(FILE *to, const struct histograms *result, const struct options *options)
{
    (void)options;
    fputs("bin,lo,hi", to);
    for (uint32_t channel = 0; channel < result->channels; channel++)
        fprintf(to, ",%s", result->names[channel]);
    struct number lo = number_text(edge_at(result, 0));
    for (uint32_t bin = 0; bin < result->bins; bin++) {
        struct number hi = number_text(edge_at(result, bin + 1));
        fprintf(to, "\n%" PRIu32 ",%s,%s", bin, lo.text, hi.text);
        for (uint32_t channel = 0; channel < result->channels; channel++)
            fprintf(to, ",%" PRIu64, sum_of_bins(result, channel, bin, 1));
        lo = hi;
    }
    if (any_outside(result)) {
        fprintf(to, "\nbelow,-inf,%s", number_text(result->lo).text);
        for (uint32_t channel = 0; channel < result->channels; channel++)
            fprintf(to, ",%" PRIu64, result->outside[channel].below);
        fprintf(to, "\nabove,%s,inf", number_text(result->hi).text);
        for (uint32_t channel = 0; channel < result->channels; channel++)
            fprintf(to, ",%" PRIu64, result->outside[channel].above);
    }
    fputc('\n', to);
}
