#include "write/histograms.h"

#include "common/report.h"
#include "common/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const stats_names[STATS_FIGURES] = {"count", "min", "max", "mean", "variance"};

bool histograms_allocate(struct histograms *result, const vkhist_info *info)
{
    result->channels = info->channels;
    result->count = (size_t)info->histograms;
    result->cells = is_joint(result) ? result->count : result->count / info->channels;
    result->bins = info->bins;
    memcpy(result->axes, info->axes, sizeof result->axes);
    return results_allocate(&result->arrays, info, result->weights) ||
           FAILED("--bins: out of memory for %zu histograms of %" PRIu32 " bins", result->count, info->bins);
}

void histograms_free(struct histograms *result)
{
    results_free(&result->arrays);
    for (size_t i = 0; i < COUNT_OF(result->edges); i++)
        free(result->edges[i]);
    free(result->quantiles);
}

struct histogram histogram_at(const struct histograms *result, size_t index)
{
    const size_t per_cell = result->count / result->cells;
    const uint32_t channel = (uint32_t)(index % per_cell);
    return (struct histogram){
        .cell = index / per_cell,
        .channel = channel,
        .bins = is_joint(result) ? result->bins : result->axes[channel].bins,
        .counts = result->arrays.counts + index * result->bins,
        .sums = result->weights ? result->arrays.sums + index * result->bins : NULL,
        .outside = result->arrays.outside + index,
        .outside_sums = result->weights ? result->arrays.outside_sums + index : NULL,
    };
}

uint32_t bin_along(const struct histograms *result, uint32_t channel, uint32_t joint_bin)
{
    for (uint32_t later = channel + 1; later < result->channels; later++)
        joint_bin /= result->axes[later].bins;
    return joint_bin % result->axes[channel].bins;
}

/* A joint histogram is summed over its other channels first. */
static bool find_quantiles(const struct histograms *result, size_t cell, uint32_t channel, double *values)
{
    const struct numbers *fractions = &result->options->quantiles;
    const struct histogram whole =
        histogram_at(result, is_joint(result) ? cell : cell * result->channels + channel);
    vkhist_sums *summed = is_joint(result) ? calloc(result->axes[channel].bins, sizeof *summed) : NULL;
    if (is_joint(result) && !summed)
        return FAILED("--quantiles: out of memory");
    for (uint32_t bin = 0; summed && bin < whole.bins; bin++)
        summed[bin_along(result, channel, bin)].sumw += height_of(&whole, bin);
    const vkhist_status status =
        vkhist_quantiles(VKHIST_HISTOGRAM(.type = result->type, .axis = result->axes[channel],
                                          .counts = whole.counts, .sums = summed ? summed : whole.sums),
                         fractions->values, values, fractions->count);
    free(summed);
    return status.code == VKHIST_OK || FAILED("--quantiles: %s: %s", result->names[channel], status.message);
}

bool histograms_finish(struct histograms *result)
{
    const struct options *options = result->options;
    const bool shows_edges = options->format != FORMAT_NPY || options->plot;
    for (uint32_t channel = 0; shows_edges && channel < distinct_axes(result); channel++) {
        const size_t size = sizeof(double) * (result->axes[channel].bins + 1);
        result->edges[channel] = malloc(size);
        if (vkhist_get_edges(&result->axes[channel], result->edges[channel], size).code != VKHIST_OK)
            return FAILED("--bins: out of memory for the edges");
    }
    const size_t fractions = options->quantiles.count;
    result->quantiles = calloc(result->cells * result->channels * fractions + 1, sizeof(double));
    bool found = result->quantiles || FAILED("--quantiles: out of memory");
    for (size_t i = 0; found && fractions != 0 && i < result->cells * result->channels; i++)
        found = find_quantiles(result, i / result->channels, (uint32_t)(i % result->channels),
                               result->quantiles + i * fractions);
    return found;
}

struct place place_of(const struct histograms *result, size_t cell)
{
    const size_t columns = result->options->tile_columns ? result->options->tile_columns : 1;
    const size_t rows = result->options->tile_rows ? result->options->tile_rows : 1;
    return (struct place){cell / columns / rows, cell % columns, cell / columns % rows};
}

double stats_figure(const struct histograms *result, size_t cell, uint32_t channel, size_t figure)
{
    const vkhist_stats *stats = &result->arrays.stats[cell * result->channels + channel];
    const double figures[STATS_FIGURES] = {(double)stats->count, stats->min, stats->max, stats->mean,
                                           stats->variance};
    return stats->count == 0 && figure != 0 ? NAN : figures[figure];
}

double quantile_of(const struct histograms *result, size_t cell, uint32_t channel, size_t fraction)
{
    return result
        ->quantiles[(cell * result->channels + channel) * result->options->quantiles.count + fraction];
}

vkhist_outside total_outside(const struct histograms *result)
{
    vkhist_outside total = {0};
    for (size_t i = 0; i < result->count; i++) {
        total.below += result->arrays.outside[i].below;
        total.above += result->arrays.outside[i].above;
        total.nan += result->arrays.outside[i].nan;
    }
    return total;
}
