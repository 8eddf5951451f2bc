/* A bar chart for each channel. */
#include "write/histograms.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Bins are merged into so many rows, unless --bins asked for few enough to list. */
#define MERGED_ROWS 32
#define MAX_LISTED_BINS 256

#define DEFAULT_COLUMNS 80
#define MAX_COLUMNS 120
#define MIN_BAR_WIDTH 10

struct style {
    bool colour, blocks;
    int columns;
};

struct label {
    char text[80];
};

static bool locale_is_utf8(void)
{
    const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < 3; i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strstr(locale, "UTF-8") || strstr(locale, "utf8");
    }
    return false;
}

static struct style style_of(FILE *to)
{
    struct style style = {.columns = DEFAULT_COLUMNS};
    if (!isatty(fileno(to)))
        return style;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    style.colour = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    style.blocks = locale_is_utf8();
    struct winsize window;
    if (ioctl(fileno(to), TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        style.columns = window.ws_col < MAX_COLUMNS ? window.ws_col : MAX_COLUMNS;
    return style;
}

static struct label label_of(const struct histograms *result, uint32_t bin, uint32_t merged)
{
    struct label label;
    snprintf(label.text, sizeof label.text, "[%.10g, %.10g)", edge_at(result, bin),
             edge_at(result, bin + merged));
    return label;
}

/* Any count above zero gets a mark. */
static void draw_bar(FILE *to, struct style style, double columns, const char *colour)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int length = (int)ceil(style.blocks ? 8 * columns : columns);
    if (length == 0)
        return;
    fputc(' ', to);
    if (style.colour)
        fprintf(to, "\033[%sm", colour);
    for (int i = 0; i < (style.blocks ? length / 8 : length); i++)
        fputs(style.blocks ? "█" : "#", to);
    if (style.blocks)
        fputs(eighths[length % 8], to);
    if (style.colour)
        fputs("\033[0m", to);
}

static void write_channel(FILE *to, struct style style, const struct histograms *result, uint32_t channel,
                          uint32_t merged)
{
    const vkhist_outside *outside = &result->outside[channel];
    fprintf(to, "\n%s: %" PRIu64 " samples", result->names[channel],
            sum_of_bins(result, channel, 0, result->bins) + outside->below + outside->above);
    if (any_outside(result))
        fprintf(to, ", of which %" PRIu64 " below the range and %" PRIu64 " above", outside->below,
                outside->above);
    fputc('\n', to);

    int label_width = 0;
    for (uint32_t bin = 0; bin < result->bins; bin += merged) {
        int width = (int)strlen(label_of(result, bin, merged).text);
        label_width = width > label_width ? width : label_width;
    }
    uint64_t tallest = tallest_group(result, channel, merged);
    int count_width = snprintf(NULL, 0, "%" PRIu64, tallest);
    double bar_width = fmax(style.columns - label_width - count_width - 6, MIN_BAR_WIDTH);
    for (uint32_t bin = 0; bin < result->bins; bin += merged) {
        uint64_t sum = sum_of_bins(result, channel, bin, merged);
        fprintf(to, "  %*s  %*" PRIu64, label_width, label_of(result, bin, merged).text, count_width, sum);
        draw_bar(to, style, (double)sum / fmax((double)tallest, 1) * bar_width,
                 channel_colour(result, channel).terminal);
        fputc('\n', to);
    }
}

void write_text(FILE *to, const struct histograms *result, const struct options *options)
{
    uint32_t merged = bins_to_merge(
        result, options->bins && options->bins <= MAX_LISTED_BINS ? MAX_LISTED_BINS : MERGED_ROWS);
    fprintf(to, "Device: %s; strategy: %s\n", result->device, vkhist_strategy_name(result->strategy));
    fprintf(to, "Bins: %" PRIu32 " over [%s, %s)", result->bins, number_text(result->lo).text,
            number_text(result->hi).text);
    if (merged > 1)
        fprintf(to, ", %" PRIu32 " to a row (--format csv lists each)", merged);
    fputc('\n', to);
    struct style style = style_of(to);
    for (uint32_t channel = 0; channel < result->channels; channel++)
        write_channel(to, style, result, channel, merged);
}
