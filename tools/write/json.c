#include "write/histograms.h"

#include <inttypes.h>

static void write_string(FILE *to, const char *text)
{
    fputc('"', to);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            fprintf(to, "\\u%04x", *c);
        else
            fputc(*c, to);
    }
    fputc('"', to);
}

void write_json(FILE *to, const struct histograms *result, const struct options *options)
{
    (void)options;
    fputs("{\"device\": ", to);
    write_string(to, result->device);
    fprintf(to, ", \"strategy\": \"%s\", \"histograms\": [", vkhist_strategy_name(result->strategy));
    for (uint32_t channel = 0; channel < result->channels; channel++) {
        const vkhist_outside *outside = &result->outside[channel];
        fprintf(to, "%s\n  {\"name\": ", channel ? "," : "");
        write_string(to, result->names[channel]);
        fprintf(to, ", \"lo\": %s, \"hi\": %s, \"counts\": [", number_text(result->lo).text,
                number_text(result->hi).text);
        for (uint32_t bin = 0; bin < result->bins; bin++)
            fprintf(to, "%s%" PRIu64, bin ? ", " : "", sum_of_bins(result, channel, bin, 1));
        fprintf(to, "], \"below\": %" PRIu64 ", \"above\": %" PRIu64 ", \"nan\": %" PRIu64 "}",
                outside->below, outside->above, outside->nan);
    }
    fputs("\n]}\n", to);
}
