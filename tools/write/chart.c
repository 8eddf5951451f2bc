#include "write/chart.h"

#include "common/report.h"

#include <math.h>
#include <string.h>

uint32_t bins_to_merge(uint32_t bins, uint32_t most)
{
    return (bins + most - 1) / most;
}

struct tally bar_at(const struct histogram *histogram, uint32_t first, uint32_t length)
{
    struct tally bar = {0};
    for (uint32_t bin = first; bin < first + length && bin < histogram->bins; bin++)
        tally_add(&bar, tally_at(histogram, bin));
    return bar;
}

double bar_height(const struct histograms *result, const struct tally *bar)
{
    return !result->weights ? (double)bar->count : isfinite(bar->sums.sumw) ? bar->sums.sumw : 0;
}

vkhist_range bar_range(const struct histograms *result, const struct histogram *histogram, uint32_t merged)
{
    vkhist_range range = {0};
    for (uint32_t bin = 0; bin < histogram->bins; bin += merged) {
        const struct tally bar = bar_at(histogram, bin, merged);
        range = (vkhist_range){fmin(range.lo, bar_height(result, &bar)),
                               fmax(range.hi, bar_height(result, &bar))};
    }
    return range;
}

struct title title_of(const struct histograms *result, const struct histogram *histogram)
{
    struct title title = {""};
    char *end = title.text;
    const struct place place = place_of(result, histogram->cell);
    for (uint32_t i = 0; i < dimensions_of(result); i++)
        end += sprintf(end, "%s%s", i ? " x " : "", result->names[histogram->channel + i]);
    if (result->options->batch)
        end += sprintf(end, ", image %zu", place.image);
    if (result->options->tile_columns)
        sprintf(end, ", tile %zu,%zu", place.column, place.row);
    return title;
}

struct colour channel_colour(const struct histograms *result, uint32_t channel)
{
    static const struct {
        const char *name, *number;
        struct colour colour;
    } colours[] = {
        {"R", "ch0", {"31", "#d1342f"}}, {"G", "ch1", {"32", "#2b9348"}}, {"B", "ch2", {"34", "#2667d9"}},
        {"C", "", {"36", "#0d9bb5"}},    {"M", "ch3", {"35", "#c2329b"}}, {"Y", "", {"33", "#c49a00"}},
    };
    const char *name = result->names[channel];
    for (size_t i = 0; i < COUNT_OF(colours) && !is_joint(result); i++) {
        if (strcmp(name, colours[i].name) == 0 || strcmp(name, colours[i].number) == 0)
            return colours[i].colour;
    }
    return (struct colour){"37", "#555555"};
}
