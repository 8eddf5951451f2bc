/* The histograms as JSON, with the fields that docs/tool.md lists. */
#include "write/figures.h"

#include "write/escape.h"

#include <inttypes.h>

/* JSON has no infinity and no NaN. */
static void write_number(FILE *to, struct number number)
{
    for (const char *c = number.is_finite ? number.text : "null"; *c; c++)
        putc_unlocked(*c, to);
}

typedef void channel_writer(FILE *to, const struct histograms *result, size_t cell, uint32_t channel);

static void write_name(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    fputc('"', to);
    write_escaped(to, result->names[channel], AS_JSON);
    fputc('"', to);
}

static void write_bins(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    fprintf(to, "%" PRIu32, result->axes[channel].bins);
}

static void write_lo(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    write_number(to, number_text(result->axes[channel].lo));
}

static void write_hi(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    write_number(to, number_text(result->axes[channel].hi));
}

static void write_closed(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    fputs(result->axes[channel].flags & VKHIST_CLOSED ? "true" : "false", to);
}

static void write_edges(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    (void)cell;
    for (uint32_t i = 0; i <= result->axes[channel].bins; i++) {
        fputs(i ? ", " : "[", to);
        write_number(to, number_text(edges_of(result, channel)[i]));
    }
    fputc(']', to);
}

static void write_stats(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    for (size_t i = 0; i < STATS_FIGURES; i++) {
        fprintf(to, "%s\"%s\": ", i ? ", " : "{", stats_names[i]);
        write_number(to, number_text(stats_figure(result, cell, channel, i)));
    }
    fputc('}', to);
}

static void write_quantiles(FILE *to, const struct histograms *result, size_t cell, uint32_t channel)
{
    for (size_t i = 0; i < result->options->quantiles.count; i++) {
        fprintf(to, "%s\"%s\": ", i ? ", " : "{", number_text(result->options->quantiles.values[i]).text);
        write_number(to, number_text(quantile_of(result, cell, channel, i)));
    }
    fputc('}', to);
}

/* A joint histogram has a list of the values, one for each channel. */
static void write_field(FILE *to, const struct histograms *result, const struct histogram *histogram,
                        const char *key, channel_writer *write)
{
    fprintf(to, ", \"%s\": ", key);
    for (uint32_t i = 0; i < dimensions_of(result); i++) {
        fputs(i ? ", " : is_joint(result) ? "[" : "", to);
        write(to, result, histogram->cell, histogram->channel + i);
    }
    fputs(is_joint(result) ? "]" : "", to);
}

static void write_figure(FILE *to, const struct histograms *result, const struct histogram *histogram,
                         enum figure figure)
{
    struct tally so_far = {0};
    fprintf(to, ", \"%s\": [", figure == COUNT ? "counts" : figure_names[figure]);
    for (uint32_t bin = 0; bin < histogram->bins; bin++) {
        const struct tally tally = tally_at(histogram, bin);
        tally_add(&so_far, tally);
        if (bin != 0)
            fwrite(", ", 1, 2, to);
        write_number(to, figure_text(result, figure == CUMULATIVE ? &so_far : &tally, figure));
    }
    fputc(']', to);
}

static void write_outside(FILE *to, const struct histograms *result, const struct histogram *histogram)
{
    for (enum figure figure = COUNT; figure <= SUMW2 && has_figure(result, figure); figure++) {
        for (uint32_t i = 0; i < OUTSIDE_TALLIES; i++) {
            const struct tally tally = tally_at(histogram, histogram->bins + i);
            fprintf(to, ", \"%s%s%s\": ", outside_names[i], figure == COUNT ? "" : "_",
                    figure == COUNT ? "" : figure_names[figure]);
            write_number(to, figure_text(result, &tally, figure));
        }
    }
}

static void write_histogram(FILE *to, const struct histograms *result, const struct histogram *histogram)
{
    const struct options *options = result->options;
    const struct place place = place_of(result, histogram->cell);
    const bool plain_bins = !result->has_floats && !result->automatic && !options->edges_given &&
                            !(options->flags & (VKHIST_LOG | VKHIST_JOINT));
    bool closed = false;
    for (uint32_t i = 0; i < distinct_axes(result); i++)
        closed = closed || result->axes[i].flags & VKHIST_CLOSED;
    fputs("{\"name\": \"", to);
    for (uint32_t i = 0; i < dimensions_of(result); i++) {
        fputs(i ? " x " : "", to);
        write_escaped(to, result->names[histogram->channel + i], AS_JSON);
    }
    fputc('"', to);
    if (result->file) {
        fputs(", \"file\": \"", to);
        write_escaped(to, result->file, AS_JSON);
        fputc('"', to);
    }
    if (options->batch)
        fprintf(to, ", \"image\": %zu", place.image);
    if (options->tile_columns)
        fprintf(to, ", \"tile\": [%zu, %zu]", place.column, place.row);
    if (is_joint(result)) {
        write_field(to, result, histogram, "channels", write_name);
        write_field(to, result, histogram, "shape", write_bins);
    }
    write_field(to, result, histogram, "lo", write_lo);
    write_field(to, result, histogram, "hi", write_hi);
    if (closed)
        write_field(to, result, histogram, "closed", write_closed);
    if (!plain_bins)
        write_field(to, result, histogram, "edges", write_edges);
    for (enum figure figure = 0; figure < FIGURES; figure++) {
        if (has_figure(result, figure))
            write_figure(to, result, histogram, figure);
    }
    write_outside(to, result, histogram);
    if (result->may_be_missing)
        fprintf(to, ", \"nodata\": %" PRIu64, histogram->missing);
    if (options->flags & VKHIST_STATS)
        write_field(to, result, histogram, "stats", write_stats);
    if (options->quantiles.count != 0)
        write_field(to, result, histogram, "quantiles", write_quantiles);
    fputc('}', to);
}

/* A video's shape is known only at its end. Each of its frames ends a line, for a reader that waits for one.
 */
bool write_json(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    const bool is_whole = result->sections == ALL_SECTIONS;
    if (result->sections & SECTION_OPENING) {
        fputs("{\"device\": \"", to);
        write_escaped(to, result->device, AS_JSON);
        fprintf(to, "\", \"strategy\": \"%s\"", vkhist_strategy_name(result->strategy));
        if (is_whole && (result->options->batch || result->options->tile_columns || is_joint(result)))
            fprintf(to, ", \"shape\": [%s]", shape_of(result).text);
        fputs(", \"histograms\": [\n", to);
    }
    for (size_t i = 0; result->sections & SECTION_BODY && i < result->count; i++) {
        const struct histogram histogram = histogram_at(result, i);
        fputs(i == 0 && result->follows ? ", " : "  ", to);
        write_histogram(to, result, &histogram);
        fputs(i + 1 < result->count ? ",\n" : "\n", to);
    }
    if (is_whole || (result->sections & SECTION_CLOSING && result->options->each))
        fputs("]}\n", to);
    else if (result->sections & SECTION_CLOSING)
        fprintf(to, "], \"shape\": [%s]}\n", shape_of(result).text);
    return true;
}
