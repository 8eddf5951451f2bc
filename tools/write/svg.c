/* A plot with a panel for each channel. */
#include "write/histograms.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum layout {
    LEFT = 100,
    RIGHT = 50,
    TOP = 60,
    PLOT_WIDTH = 768,
    PLOT_HEIGHT = 130,
    PANEL_HEIGHT = 190,
    TICKS = 4
};

/* The length of the UTF-8 character at `c` if XML allows it; else 0. */
static size_t xml_character(const unsigned char *c)
{
    static const uint32_t lowest[] = {0, ' ', 0x80, 0x800, 0x10000};
    size_t length = *c < 0x80 ? 1 : *c < 0xc0 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : *c < 0xf8 ? 4 : 0;
    uint32_t code = length == 1 ? *c : *c & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3fU);
    }
    bool forbidden =
        code < lowest[length] || (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return forbidden || code > 0x10ffff ? 0 : length;
}

static void write_escaped(FILE *to, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        size_t length = xml_character(c);
        if (length == 0 || strchr("<>&", *c))
            fprintf(to, "&#%d;", length == 0 ? 0xfffd : *c);
        else
            fwrite(c, 1, length, to);
        c += length ? length : 1;
    }
}

static void write_axes(FILE *to, const struct histograms *result, uint64_t tallest)
{
    fprintf(to, "<path d='M0 0V%dH%d' fill='none' stroke='#888'/>\n", PLOT_HEIGHT, PLOT_WIDTH);
    fprintf(to, "<text x='-6' y='9' text-anchor='end'>%" PRIu64 "</text>\n", tallest);
    fprintf(to, "<text x='-6' y='%d' text-anchor='end'>0</text>\n", PLOT_HEIGHT);
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        uint32_t bin = result->bins * tick / TICKS;
        double x = (double)PLOT_WIDTH * bin / result->bins;
        fprintf(
            to,
            "<path d='M%.1f %dv4' stroke='#888'/><text x='%.1f' y='%d' text-anchor='middle'>%.10g</text>\n",
            x, PLOT_HEIGHT, x, PLOT_HEIGHT + 17, edge_at(result, bin));
    }
}

static void write_panel(FILE *to, const struct histograms *result, uint32_t channel, uint32_t merged)
{
    const vkhist_outside *outside = &result->outside[channel];
    uint64_t tallest = tallest_group(result, channel, merged);
    fprintf(to, "<g transform='translate(%d %" PRIu32 ")'>\n<text y='-8'>", LEFT,
            TOP + 20 + channel * PANEL_HEIGHT);
    write_escaped(to, result->names[channel]);
    if (any_outside(result))
        fprintf(to, " (%" PRIu64 " below, %" PRIu64 " above)", outside->below, outside->above);
    fprintf(to, "</text>\n<path fill='%s' d='M0 %d", channel_colour(result, channel).svg, PLOT_HEIGHT);
    for (uint32_t bin = 0; bin < result->bins; bin += merged) {
        double height = (double)sum_of_bins(result, channel, bin, merged) / fmax((double)tallest, 1);
        fprintf(to, "V%.2fH%.2f", PLOT_HEIGHT * (1 - height),
                PLOT_WIDTH * fmin((double)(bin + merged) / result->bins, 1));
    }
    fprintf(to, "V%dZ'/>\n", PLOT_HEIGHT);
    write_axes(to, result, tallest);
    fputs("</g>\n", to);
}

void write_svg(FILE *to, const struct histograms *result, const struct options *options)
{
    const int width = LEFT + PLOT_WIDTH + RIGHT;
    const uint32_t height = TOP + result->channels * PANEL_HEIGHT;
    const uint32_t merged = bins_to_merge(result, PLOT_WIDTH);
    fprintf(to,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%" PRIu32 "' viewBox='0 0 %d %" PRIu32
            "' font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%%' height='100%%' "
            "fill='white'/>\n",
            width, height, width, height);
    fprintf(to, "<text x='%d' y='26' font-size='16'>", LEFT);
    const char *slash = strrchr(options->files[0], '/');
    write_escaped(to, strcmp(options->files[0], "-") == 0 ? "standard input"
                      : slash                             ? slash + 1
                                                          : options->files[0]);
    if (options->file_count > 1)
        fprintf(to, " and %d more", options->file_count - 1);
    fprintf(to, "</text>\n<text x='%d' y='44' fill='#666'>%" PRIu32 " bins", LEFT, result->bins);
    if (merged > 1)
        fprintf(to, ", %" PRIu32 " to a bar", merged);
    fputs("</text>\n", to);
    for (uint32_t channel = 0; channel < result->channels; channel++)
        write_panel(to, result, channel, merged);
    fputs("</svg>\n", to);
}
