/* The plot of --plot: a bar chart for each histogram, or a heat map for each pair of joint channels. */
#include "common/paths.h"
#include "common/report.h"
#include "write/chart.h"
#include "write/escape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LEFT 100
#define RIGHT 50
#define TOP 60
#define PLOT_WIDTH 768
#define PLOT_HEIGHT 130
#define PANEL_HEIGHT 190
#define HEAT_SIZE 384
#define MAX_SQUARES 64 /* along a side of a heat map */
#define HEAT_PANEL_HEIGHT (HEAT_SIZE + 90)
#define TICKS 4

/* Every bin is as wide as any other, whatever its edges. */
static void write_ticks(FILE *to, const struct histograms *result, uint32_t channel, int length, int base,
                        bool upright)
{
    const uint32_t bins = result->axes[channel].bins;
    const uint32_t ticks = bins <= 2 * TICKS && length > HEAT_SIZE ? bins : TICKS;
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        const uint32_t bin = bins * tick / ticks;
        const double at = (double)length * bin / bins;
        if (upright)
            fprintf(to, "<path d='M0 %.1fh-4' stroke='#888'/><text x='-6' y='%.1f' text-anchor='end'>",
                    base - at, base - at + 4);
        else
            fprintf(to, "<path d='M%.1f %dv4' stroke='#888'/><text x='%.1f' y='%d' text-anchor='middle'>", at,
                    base, at, base + 17);
        fprintf(to, "%.*g</text>\n", length > HEAT_SIZE ? 10 : 6, edges_of(result, channel)[bin]);
    }
}

static void begin_panel(FILE *to, const struct histograms *result, const struct histogram *histogram,
                        size_t top)
{
    const vkhist_outside *outside = histogram->outside;
    fprintf(to, "<g transform='translate(%d %zu)'>\n<text y='-8'>", LEFT, TOP + 20 + top);
    write_escaped(to, title_of(result, histogram).text, AS_XML);
    if (outside->below || outside->above || outside->nan)
        fprintf(to, " (%" PRIu64 " below, %" PRIu64 " above, %" PRIu64 " NaN)", outside->below,
                outside->above, outside->nan);
    fputs("</text>\n", to);
}

static void write_bars(FILE *to, const struct histograms *result, const struct histogram *histogram)
{
    const uint32_t merged = bins_to_merge(histogram->bins, PLOT_WIDTH);
    const vkhist_range range = bar_range(result, histogram, merged);
    const double scale = range.hi > range.lo ? PLOT_HEIGHT / (range.hi - range.lo) : 0;
    const double zero = PLOT_HEIGHT + range.lo * scale;
    fprintf(to, "<path fill='%s' d='M0 %g", channel_colour(result, histogram->channel).svg, zero);
    for (uint32_t bin = 0; bin < histogram->bins; bin += merged) {
        const struct tally bar = bar_at(histogram, bin, merged);
        fprintf(to, "V%.2fH%.2f", fmax(zero - bar_height(result, &bar) * scale, 0),
                PLOT_WIDTH * fmin((double)(bin + merged) / histogram->bins, 1));
    }
    fprintf(to, "V%gZ'/>\n<path d='M0 0V%dH%d' fill='none' stroke='#888'/>\n", zero, PLOT_HEIGHT, PLOT_WIDTH);
    fprintf(to, "<text x='-6' y='9' text-anchor='end'>%.*g</text>\n", result->weights ? 7 : 13, range.hi);
    fprintf(to, "<text x='-6' y='%d' text-anchor='end'>%.7g</text>\n", PLOT_HEIGHT, range.lo);
    fprintf(to, "<text x='%d' y='-8' text-anchor='end' fill='#666'>%" PRIu32 " bins", PLOT_WIDTH,
            histogram->bins);
    if (merged > 1)
        fprintf(to, ", %" PRIu32 " to a bar", merged);
    fputs("</text>\n", to);
    write_ticks(to, result, histogram->channel, PLOT_WIDTH, PLOT_HEIGHT, false);
}

/* A joint histogram, summed over all but two channels: `across` runs to the right and `up` upwards.
 * Returns the height that the darkest colour stands for. */
static double write_heat_map(FILE *to, const struct histograms *result, const struct histogram *histogram,
                             uint32_t across, uint32_t up)
{
    const uint32_t bins[] = {result->axes[across].bins, result->axes[up].bins};
    const uint32_t merged[] = {bins_to_merge(bins[0], MAX_SQUARES), bins_to_merge(bins[1], MAX_SQUARES)};
    double heights[MAX_SQUARES * MAX_SQUARES] = {0};
    for (uint32_t bin = 0; bin < histogram->bins; bin++) {
        const struct tally tally = tally_at(histogram, bin);
        heights[bin_along(result, up, bin) / merged[1] * MAX_SQUARES +
                bin_along(result, across, bin) / merged[0]] += bar_height(result, &tally);
    }
    double most = 0;
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        most = fmax(most, fabs(heights[i]));

    fputs("<g shape-rendering='crispEdges'>\n", to);
    for (uint32_t i = 0; i < MAX_SQUARES * MAX_SQUARES; i++) {
        if (heights[i] == 0)
            continue;
        const uint32_t square[] = {i % MAX_SQUARES, i / MAX_SQUARES};
        double from[2];
        double to_edge[2];
        for (int d = 0; d < 2; d++) {
            from[d] = (double)HEAT_SIZE * square[d] * merged[d] / bins[d];
            to_edge[d] = HEAT_SIZE * fmin((square[d] + 1.0) * merged[d] / bins[d], 1);
        }
        /* By the square root, and never quite white, so that sparse bins show. */
        fprintf(to, "<path d='M%.2f %.2fH%.2fV%.2fH%.2fZ' fill='%s' fill-opacity='%.3f'/>\n", from[0],
                HEAT_SIZE - from[1], to_edge[0], HEAT_SIZE - to_edge[1], from[0],
                heights[i] > 0 ? "#14306b" : "#a3201b", 0.06 + 0.94 * sqrt(fabs(heights[i]) / most));
    }
    fputs("</g>\n", to);
    return most;
}

static void write_pair(FILE *to, const struct histograms *result, const struct histogram *histogram,
                       uint32_t across, uint32_t up)
{
    const double most = write_heat_map(to, result, histogram, across, up);
    fprintf(to, "<rect width='%d' height='%d' fill='none' stroke='#888'/>\n", HEAT_SIZE, HEAT_SIZE);
    write_ticks(to, result, across, HEAT_SIZE, HEAT_SIZE, false);
    write_ticks(to, result, up, HEAT_SIZE, HEAT_SIZE, true);
    fprintf(to, "<text x='%d' y='%d' text-anchor='middle'>", HEAT_SIZE / 2, HEAT_SIZE + 35);
    write_escaped(to, result->names[across], AS_XML);
    fprintf(to, "</text>\n<text transform='rotate(-90)' x='%d' y='-75' text-anchor='middle'>",
            -HEAT_SIZE / 2);
    write_escaped(to, result->names[up], AS_XML);
    fprintf(to, "</text>\n<text x='%d' y='12' fill='#666'>darkest: %.10g</text>\n", HEAT_SIZE + 12, most);
}

static void write_heading(FILE *to, const struct histograms *result)
{
    const struct options *options = result->options;
    const char *slash = strrchr(options->files[0], '/');
    fprintf(to, "<text x='%d' y='26' font-size='16'>", LEFT);
    write_escaped(to,
                  is_standard(options->files[0]) ? "standard input"
                  : slash                        ? slash + 1
                                                 : options->files[0],
                  AS_XML);
    if (options->file_count > 1)
        fprintf(to, " and %d more", options->file_count - 1);
    fprintf(to, "</text>\n<text x='%d' y='44' fill='#666'>%s in %s bins</text>\n", LEFT,
            result->weights ? "sums of weights" : "counts",
            options->edges_given          ? "custom"
            : options->flags & VKHIST_LOG ? "logarithmic"
                                          : "even");
}

bool write_svg(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    const int width = LEFT + PLOT_WIDTH + RIGHT;
    const size_t pairs = result->channels * (result->channels - 1) / 2;
    const size_t height = TOP + result->count * (is_joint(result) ? pairs * HEAT_PANEL_HEIGHT : PANEL_HEIGHT);
    fprintf(to,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' viewBox='0 0 %d %zu' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%%' height='100%%' "
            "fill='white'/>\n",
            width, height, width, height);
    write_heading(to, result);
    size_t panel = 0;
    for (size_t i = 0; i < result->count; i++) {
        const struct histogram histogram = histogram_at(result, i);
        if (!is_joint(result)) {
            begin_panel(to, result, &histogram, i * PANEL_HEIGHT);
            write_bars(to, result, &histogram);
            fputs("</g>\n", to);
        }
        for (uint32_t across = 0; is_joint(result) && across < result->channels; across++) {
            for (uint32_t up = across + 1; up < result->channels; up++) {
                begin_panel(to, result, &histogram, panel++ * HEAT_PANEL_HEIGHT);
                write_pair(to, result, &histogram, across, up);
                fputs("</g>\n", to);
            }
        }
    }
    fputs("</svg>\n", to);
    return true;
}
