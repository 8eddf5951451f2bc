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
#define STOP_TICK_SPACING 80 /* at least */

static void write_tick(FILE *to, double at, int base, bool upright, const char *text)
{
    if (upright)
        fprintf(to, "<path d='M0 %.1fh-4' stroke='#888'/><text x='-6' y='%.1f' text-anchor='end'>", base - at,
                base - at + 4);
    else
        fprintf(to, "<path d='M%.1f %dv4' stroke='#888'/><text x='%.1f' y='%d' text-anchor='middle'>", at,
                base, at, base + 17);
    fprintf(to, "%s</text>\n", text);
}

/* At whole stops; or, in a range of under two, at its ends and between. */
static void write_stops(FILE *to, const vkhist_axis *axis, int length, int base, bool upright)
{
    const double lo = log2(axis->lo);
    const double stops = log2(axis->hi) - lo;
    const double step = stops < 2 ? stops / TICKS : ceil(stops * STOP_TICK_SPACING / length);
    const double first = stops < 2 ? lo : ceil(lo / step - 1e-9) * step;
    for (int i = 0; step > 0 && first + i * step <= lo + stops * (1 + 1e-9); i++) {
        const double stop = first + i * step;
        char text[48];
        snprintf(text, sizeof text, "%s%.4g stop%s", stop > 0 ? "+" : "", stop + 0.0,
                 fabs(stop) == 1 ? "" : "s");
        write_tick(to, length * (stop - lo) / stops, base, upright, text);
    }
}

/* Every bin is as wide as any other, whatever its edges. */
static void write_ticks(FILE *to, const struct histograms *result, uint32_t channel, int length, int base,
                        bool upright)
{
    const uint32_t bins = result->axes[channel].bins;
    const uint32_t ticks = bins <= 2 * TICKS && length > HEAT_SIZE ? bins : TICKS;
    if (result->options->in_stops)
        write_stops(to, &result->axes[channel], length, base, upright);
    for (uint32_t tick = 0; !result->options->in_stops && tick <= ticks; tick++) {
        const uint32_t bin = bins * tick / ticks;
        char text[48];
        snprintf(text, sizeof text, "%.*g", length > HEAT_SIZE ? 10 : 6, edges_of(result, channel)[bin]);
        write_tick(to, (double)length * bin / bins, base, upright, text);
    }
}

/* For `count` histograms from `first` on. */
static void begin_panel(FILE *to, const struct histograms *result, size_t first, size_t count, size_t top)
{
    fprintf(to, "<g transform='translate(%d %zu)'>\n<text y='-8'>", LEFT, TOP + 20 + top);
    for (size_t i = first; i < first + count; i++) {
        const struct histogram histogram = histogram_at(result, i);
        const vkhist_outside *outside = histogram.outside;
        if (count > 1)
            fprintf(to, "<tspan fill='%s' dx='%d'>", channel_colour(result, histogram.channel).svg,
                    i == first ? 0 : 12);
        write_escaped(to, title_of(result, &histogram).text, AS_XML);
        if (outside->below || outside->above || outside->nan)
            fprintf(to, " (%" PRIu64 " below, %" PRIu64 " above, %" PRIu64 " NaN)", outside->below,
                    outside->above, outside->nan);
        fputs(count > 1 ? "</tspan>" : "", to);
    }
    fputs("</text>\n", to);
}

/* With --log-counts, 1 is the lowest bar that shows, and a negative sum goes down as far as its size goes up.
 */
static double plotted(const struct histograms *result, double height)
{
    return result->options->has_log_counts ? copysign(log1p(fabs(height)), height) : height;
}

static double y_of(const struct histograms *result, vkhist_range range, double height)
{
    const double span = plotted(result, range.hi) - plotted(result, range.lo);
    return span > 0 ? fmax(PLOT_HEIGHT * (plotted(result, range.hi) - plotted(result, height)) / span, 0)
                    : PLOT_HEIGHT;
}

static void write_outline(FILE *to, const struct histograms *result, const struct histogram *histogram,
                          vkhist_range range, bool is_overlaid)
{
    const uint32_t merged = bins_to_merge(histogram->bins, PLOT_WIDTH);
    const char *colour = channel_colour(result, histogram->channel).svg;
    fprintf(to, "<path fill='%s' ", colour);
    if (is_overlaid)
        fprintf(to, "fill-opacity='0.3' stroke='%s' ", colour);
    fprintf(to, "d='M0 %g", y_of(result, range, 0));
    for (uint32_t bin = 0; bin < histogram->bins; bin += merged) {
        const struct tally bar = bar_at(histogram, bin, merged);
        fprintf(to, "V%.2fH%.2f", y_of(result, range, bar_height(result, &bar)),
                PLOT_WIDTH * fmin((double)(bin + merged) / histogram->bins, 1));
    }
    fprintf(to, "V%gZ'/>\n", y_of(result, range, 0));
}

/* At powers of ten, where they are clear of each other and of the labels at the ends. */
static void write_decades(FILE *to, const struct histograms *result, vkhist_range range)
{
    double below = PLOT_HEIGHT - 5;
    for (int power = 0; pow(10, power) < range.hi; power++) {
        const double y = y_of(result, range, pow(10, power));
        char text[48];
        snprintf(text, sizeof text, "%.7g", pow(10, power));
        if (y > 18 && y <= below - 13) {
            write_tick(to, PLOT_HEIGHT - y, PLOT_HEIGHT, true, text);
            below = y;
        }
    }
}

/* The histograms have the same bins. */
static void write_bars(FILE *to, const struct histograms *result, size_t first, size_t count)
{
    const struct histogram histogram = histogram_at(result, first);
    const uint32_t merged = bins_to_merge(histogram.bins, PLOT_WIDTH);
    vkhist_range range = {0};
    for (size_t i = first; i < first + count; i++) {
        const struct histogram each = histogram_at(result, i);
        const vkhist_range own = bar_range(result, &each, merged);
        range = (vkhist_range){fmin(range.lo, own.lo), fmax(range.hi, own.hi)};
    }
    for (size_t i = first; i < first + count; i++) {
        const struct histogram each = histogram_at(result, i);
        write_outline(to, result, &each, range, count > 1);
    }
    fprintf(to, "<path d='M0 0V%dH%d' fill='none' stroke='#888'/>\n", PLOT_HEIGHT, PLOT_WIDTH);
    fprintf(to, "<text x='-6' y='9' text-anchor='end'>%.*g</text>\n", result->weights ? 7 : 13, range.hi);
    fprintf(to, "<text x='-6' y='%d' text-anchor='end'>%.7g</text>\n", PLOT_HEIGHT, range.lo);
    if (result->options->has_log_counts)
        write_decades(to, result, range);
    fprintf(to, "<text x='%d' y='-8' text-anchor='end' fill='#666'>%" PRIu32 " bins", PLOT_WIDTH,
            histogram.bins);
    if (merged > 1)
        fprintf(to, ", %" PRIu32 " to a bar", merged);
    fputs("</text>\n", to);
    write_ticks(to, result, histogram.channel, PLOT_WIDTH, PLOT_HEIGHT, false);
}

/* The channels that share a cell's first panel. Alpha would dwarf the colours, so it has its own. */
static size_t overlaid_channels(const struct histograms *result)
{
    return !result->options->overlays || result->channels == 1
               ? 1
               : result->channels - (strcmp(result->names[result->channels - 1], "A") == 0);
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
        /* By the square root or the logarithm, and never quite white, so that sparse bins show. */
        fprintf(to, "<path d='M%.2f %.2fH%.2fV%.2fH%.2fZ' fill='%s' fill-opacity='%.3f'/>\n", from[0],
                HEAT_SIZE - from[1], to_edge[0], HEAT_SIZE - to_edge[1], from[0],
                heights[i] > 0 ? "#14306b" : "#a3201b",
                0.06 + 0.94 * (result->options->has_log_counts ? log1p(fabs(heights[i])) / log1p(most)
                                                               : sqrt(fabs(heights[i]) / most)));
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
    fprintf(to, "</text>\n<text x='%d' y='44' fill='#666'>%s in %s bins%s</text>\n", LEFT,
            result->weights ? "sums of weights" : "counts",
            options->edges_given          ? "custom"
            : options->flags & VKHIST_LOG ? "logarithmic"
                                          : "even",
            options->has_log_counts ? ", on a logarithmic scale" : "");
}

bool write_svg(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    const int width = LEFT + PLOT_WIDTH + RIGHT;
    const size_t pairs = result->channels * (result->channels - 1) / 2;
    const size_t overlaid = overlaid_channels(result);
    const size_t height =
        TOP + result->cells * (is_joint(result) ? pairs * HEAT_PANEL_HEIGHT
                                                : (result->channels - overlaid + 1) * PANEL_HEIGHT);
    fprintf(to,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%zu' viewBox='0 0 %d %zu' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%%' height='100%%' "
            "fill='white'/>\n",
            width, height, width, height);
    write_heading(to, result);
    size_t panel = 0;
    for (size_t i = 0; i < result->count; i++) {
        const struct histogram histogram = histogram_at(result, i);
        if (!is_joint(result) && (histogram.channel == 0 || histogram.channel >= overlaid)) {
            const size_t count = histogram.channel == 0 ? overlaid : 1;
            begin_panel(to, result, i, count, panel++ * PANEL_HEIGHT);
            write_bars(to, result, i, count);
            fputs("</g>\n", to);
        }
        for (uint32_t across = 0; is_joint(result) && across < result->channels; across++) {
            for (uint32_t up = across + 1; up < result->channels; up++) {
                begin_panel(to, result, i, 1, panel++ * HEAT_PANEL_HEIGHT);
                write_pair(to, result, &histogram, across, up);
                fputs("</g>\n", to);
            }
        }
    }
    fputs("</svg>\n", to);
    return true;
}
