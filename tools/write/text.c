/* A bar chart for each histogram. */
#include "write/chart.h"
#include "write/escape.h"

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

/* The bins that the rows show. */
struct span {
    uint32_t first, end, merged;
};

struct style {
    bool colour, blocks;
    int columns;
    struct span spans[VKHIST_MAX_CHANNELS]; /* for each distinct axis */
};

struct label {
    char text[VKHIST_MAX_CHANNELS * 56];
};

struct row {
    struct label label;
    struct tally bar;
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

static char closing_bracket(const vkhist_axis *axis, uint32_t end)
{
    return end >= axis->bins && axis->flags & VKHIST_CLOSED ? ']' : ')';
}

/* With enough digits to tell the two edges apart. */
static void append_interval(struct label *label, const struct histograms *result, uint32_t channel,
                            uint32_t bin, uint32_t merged)
{
    const vkhist_axis *axis = &result->axes[channel];
    const uint32_t end = bin + merged < axis->bins ? bin + merged : axis->bins;
    const double lo = edges_of(result, channel)[bin];
    const double hi = edges_of(result, channel)[end];
    const int digits = hi - lo < 1e-8 * fabs(lo) ? 17 : 10;
    const size_t length = strlen(label->text);
    snprintf(label->text + length, sizeof label->text - length, "%s[%.*g, %.*g%c", length ? " x " : "",
             digits, lo, digits, hi, closing_bracket(axis, end));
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

static size_t histograms_in_image(const struct histograms *result)
{
    const struct options *options = result->options;
    return result->count / result->cells *
           (options->tile_columns ? (size_t)options->tile_columns * options->tile_rows : 1);
}

/* Unless they are listed, from the first that is in use to the last, in all the histograms of an image that
 * have them. `first` is the image's first histogram. */
static struct span span_of(const struct histograms *result, size_t first, uint32_t channel)
{
    const uint32_t bins = result->axes[channel].bins;
    if (bins <= (result->options->bins_given || result->options->edges_given ? MAX_LISTED_BINS : MERGED_ROWS))
        return (struct span){0, bins, 1};
    struct span span = {bins, 0, 1};
    const size_t step = result->own_axes ? result->channels : 1;
    for (size_t i = first + channel; i < first + histograms_in_image(result); i += step) {
        const uint64_t *counts = histogram_at(result, i).counts;
        for (uint32_t bin = 0; bin < span.first; bin++)
            span.first = counts[bin] != 0 ? bin : span.first;
        for (uint32_t end = bins; end > span.end; end--)
            span.end = counts[end - 1] != 0 ? end : span.end;
    }
    if (span.end == 0)
        span = (struct span){0, bins, 1};
    span.merged = bins_to_merge(span.end - span.first, MERGED_ROWS);
    return span;
}

static size_t list_bins(const struct histograms *result, const struct histogram *histogram, struct span span,
                        struct row *rows)
{
    const uint32_t merged = span.merged;
    size_t count = 0;
    for (uint32_t bin = span.first; bin < span.end; bin += merged, count++) {
        rows[count] = (struct row){.bar = bar_at(histogram, bin, merged)};
        append_interval(&rows[count].label, result, histogram->channel, bin, merged);
    }
    return count;
}

static size_t list_fullest(const struct histograms *result, const struct histogram *histogram,
                           struct row *rows)
{
    uint32_t fullest[MERGED_ROWS + 1];
    size_t count = 0;
    for (uint32_t bin = 0; bin < histogram->bins; bin++) {
        if (histogram->counts[bin] == 0)
            continue;
        size_t at = count;
        for (; at > 0 && height_of(histogram, fullest[at - 1]) < height_of(histogram, bin); at--)
            fullest[at] = fullest[at - 1];
        fullest[at] = bin;
        count += count < MERGED_ROWS;
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = (struct row){.bar = tally_at(histogram, fullest[i])};
        for (uint32_t channel = 0; channel < result->channels; channel++)
            append_interval(&rows[i].label, result, channel, bin_along(result, channel, fullest[i]), 1);
    }
    return count;
}

static struct number amount_of(const struct histograms *result, const struct tally *bar)
{
    struct number amount = figure_text(result, bar, SUMW);
    if (weights_are_floats(result->weights))
        snprintf(amount.text, sizeof amount.text, "%.8g", bar->sums.sumw);
    return amount;
}

static void write_rows(FILE *to, struct style style, const struct histograms *result,
                       const struct histogram *histogram)
{
    struct row rows[MAX_LISTED_BINS];
    const size_t count =
        is_joint(result)
            ? list_fullest(result, histogram, rows)
            : list_bins(result, histogram, style.spans[result->own_axes ? histogram->channel : 0], rows);
    for (size_t i = 1; result->options->cumulative && i < count; i++)
        tally_add(&rows[i].bar, rows[i - 1].bar);
    double label_width = 0;
    double amount_width = 0;
    double tallest = 0;
    for (size_t i = 0; i < count; i++) {
        label_width = fmax(label_width, (double)strlen(rows[i].label.text));
        amount_width = fmax(amount_width, (double)strlen(amount_of(result, &rows[i].bar).text));
        tallest = fmax(tallest, bar_height(result, &rows[i].bar));
    }
    const double bar_width = fmax(style.columns - label_width - amount_width - 6, MIN_BAR_WIDTH);
    for (size_t i = 0; i < count; i++) {
        const double height = bar_height(result, &rows[i].bar);
        fprintf(to, "  %*s  %*s", (int)label_width, rows[i].label.text, (int)amount_width,
                amount_of(result, &rows[i].bar).text);
        draw_bar(to, style, height > 0 ? height / tallest * bar_width : 0,
                 channel_colour(result, histogram->channel).terminal);
        fputc('\n', to);
    }
}

static void write_summary(FILE *to, const struct histograms *result, const struct histogram *histogram,
                          uint32_t channel)
{
    const struct options *options = result->options;
    const bool has_stats = options->flags & VKHIST_STATS;
    if (is_joint(result) && (has_stats || options->quantiles.count != 0)) {
        write_escaped(to, result->names[channel], AS_TERMINAL);
        fputs(":\n", to);
    }
    for (size_t i = 0; has_stats && i < STATS_FIGURES; i++)
        fprintf(to, "%s%s %.12g%s", i ? ", " : "  ", stats_names[i],
                stats_figure(result, histogram->cell, channel, i), i + 1 == STATS_FIGURES ? "\n" : "");
    for (size_t i = 0; i < options->quantiles.count; i++)
        fprintf(to, "  quantile %s: %s\n", number_text(options->quantiles.values[i]).text,
                number_text(quantile_of(result, histogram->cell, channel, i)).text);
}

static void write_histogram(FILE *to, struct style style, const struct histograms *result,
                            const struct histogram *histogram)
{
    const vkhist_outside *outside = histogram->outside;
    const vkhist_outside all = result->count > VKHIST_MAX_CHANNELS ? *outside : total_outside(result);
    fputc('\n', to);
    write_escaped(to, title_of(result, histogram).text, AS_TERMINAL);
    fprintf(to, ": %" PRIu64 " samples",
            bar_at(histogram, 0, histogram->bins).count + outside->below + outside->above + outside->nan);
    if (all.below || all.above)
        fprintf(to, ", of which %" PRIu64 " below the range and %" PRIu64 " above", outside->below,
                outside->above);
    if (all.nan)
        fprintf(to, ", %s %" PRIu64 " NaN", all.below || all.above ? "and" : "of which", outside->nan);
    if (result->may_be_missing)
        fprintf(to, "; %" PRIu64 " more are missing (nodata)", histogram->missing);
    fputc('\n', to);
    write_rows(to, style, result, histogram);
    for (uint32_t i = 0; i < dimensions_of(result); i++)
        write_summary(to, result, histogram, histogram->channel + i);
}

static void write_axis(FILE *to, const struct histograms *result, uint32_t channel, struct span span)
{
    const vkhist_axis *axis = &result->axes[channel];
    fputs(result->own_axes ? "Bins of " : "Bins", to);
    write_escaped(to, result->own_axes ? result->names[channel] : "", AS_TERMINAL);
    fprintf(to, ": %" PRIu32 "%s over [%s, %s%c", axis->bins,
            axis->edges                ? " custom"
            : axis->flags & VKHIST_LOG ? " logarithmic"
                                       : "",
            number_text(axis->lo).text, number_text(axis->hi).text, closing_bracket(axis, axis->bins));
    if (axis->flags & VKHIST_CLAMP)
        fputs(", clamped", to);
    /* With --batch, each image has a span of its own. */
    if (span.merged > 1 && !result->options->batch)
        fprintf(to, ", %" PRIu32 " to a row (--format csv lists each)", span.merged);
    fputc('\n', to);
}

static void write_opening(FILE *to, const struct style *style, const struct histograms *result)
{
    if (result->sections & SECTION_OPENING)
        fprintf(to, "Device: %s; strategy: %s\n", result->device, vkhist_strategy_name(result->strategy));
    if (result->file) {
        fputs("\nFile: ", to);
        write_escaped(to, result->file, AS_TERMINAL);
        fputc('\n', to);
    }
    for (uint32_t channel = 0; channel < distinct_axes(result); channel++)
        write_axis(to, result, channel, style->spans[channel]);
    if (is_joint(result))
        fprintf(to, "Rows: the fullest joint bins, %d at most (--format csv lists each)\n", MERGED_ROWS);
    if (result->weights || result->options->cumulative)
        fprintf(to, "Bars: %s%s\n", result->options->cumulative ? "cumulative " : "",
                result->weights ? "sums of weights" : "counts");
}

bool write_text(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    struct style style = style_of(to);
    for (size_t i = 0; result->sections & SECTION_BODY && i < result->count; i++) {
        const bool starts_image = i % histograms_in_image(result) == 0;
        for (uint32_t channel = 0; starts_image && !is_joint(result) && channel < distinct_axes(result);
             channel++)
            style.spans[channel] = span_of(result, i, channel);
        if (i == 0 && (result->sections & SECTION_OPENING || result->file))
            write_opening(to, &style, result);
        const struct histogram histogram = histogram_at(result, i);
        write_histogram(to, style, result, &histogram);
    }
    return true;
}
