#include "write/histograms.h"

#include "common/report.h"
#include "common/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const stats_names[STATS_FIGURES] = {"count", "min", "max", "mean", "variance"};

bool histograms_begin(struct histograms *result, uint32_t channels, size_t cells)
{
    result->sections = ALL_SECTIONS;
    result->channels = channels;
    result->cells = cells;
    result->count = is_joint(result) ? cells : cells * channels;
    result->names = calloc(channels, sizeof *result->names);
    result->axes = calloc(channels, sizeof *result->axes);
    result->types = calloc(channels, sizeof *result->types);
    return (result->names && result->axes && result->types) || FAILED("out of memory");
}

bool histograms_allocate(struct histograms *result)
{
    result->bins = 1;
    for (const vkhist_axis *axis = result->axes; axis < result->axes + result->channels; axis++)
        result->bins = is_joint(result)            ? result->bins * axis->bins
                       : axis->bins > result->bins ? axis->bins
                                                   : result->bins;
    if (result->count > VKHIST_MAX_COUNTERS / (result->bins + 3))
        return FAILED("--bins: %zu histograms of %" PRIu32 " bins are past the limit of %d in all",
                      result->count, result->bins, VKHIST_MAX_COUNTERS);
    const vkhist_info info = {
        .bins = result->bins,
        .histograms = result->count,
        .stats = result->options->flags & VKHIST_STATS ? result->cells * result->channels : 0};
    result->missing = calloc(result->count, sizeof *result->missing);
    return (result->missing && results_allocate(&result->arrays, &info, result->weights)) ||
           FAILED("--bins: out of memory for %zu histograms of %" PRIu32 " bins", result->count,
                  result->bins);
}

void histograms_clear(const struct histograms *result)
{
    const vkhist_arrays *arrays = &result->arrays;
    memset(arrays->counts, 0, arrays->counts_size);
    memset(arrays->outside, 0, arrays->outside_size);
    memset(arrays->sums, 0, arrays->sums_size);
    memset(arrays->outside_sums, 0, arrays->outside_sums_size);
    memset(arrays->stats, 0, arrays->stats_size);
}

void histograms_free(struct histograms *result)
{
    results_free(&result->arrays);
    for (size_t i = 0; i < COUNT_OF(result->edges); i++)
        free(result->edges[i]);
    free(result->names);
    free(result->axes);
    free(result->types);
    free(result->missing);
    free(result->quantiles);
}

vkhist_axis counted_axis(const struct histograms *result, uint32_t channel)
{
    const vkhist_axis axis = result->axes[channel];
    if (!result->has_moved_edges[result->own_axes ? channel : 0])
        return axis;
    return (vkhist_axis){
        .bins = axis.bins, .flags = axis.flags & ~VKHIST_LOG, .edges = edges_of(result, channel)};
}

size_t histogram_index(const struct histograms *result, size_t cell, uint32_t channel)
{
    return is_joint(result) ? cell : cell * result->channels + channel;
}

#define POINT_AT(field, skipped)                                                                             \
    arrays->field = all->field + (all->field##_size ? (skipped) : 0),                                        \
    arrays->field##_size = all->field##_size - (size_t)(arrays->field - all->field) * sizeof *all->field

void histograms_point_at(const struct histograms *result, size_t cell, uint32_t channel,
                         vkhist_arrays *arrays)
{
    const vkhist_arrays *all = &result->arrays;
    const size_t index = histogram_index(result, cell, channel);
    POINT_AT(counts, index * result->bins);
    POINT_AT(sums, index * result->bins);
    POINT_AT(outside, index);
    POINT_AT(outside_sums, index);
    POINT_AT(stats, cell * result->channels + channel);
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
        .missing = result->missing[index],
    };
}

uint32_t bin_along(const struct histograms *result, uint32_t channel, uint32_t joint_bin)
{
    for (uint32_t later = channel + 1; later < result->channels; later++)
        joint_bin /= result->axes[later].bins;
    return joint_bin % result->axes[channel].bins;
}

bool histograms_find_edges(struct histograms *result, uint32_t channel)
{
    const size_t size = sizeof(double) * (result->axes[channel].bins + 1);
    if (!result->edges[channel])
        result->edges[channel] = malloc(size);
    return vkhist_get_edges(&result->axes[channel], result->edges[channel], size).code == VKHIST_OK ||
           FAILED("--bins: out of memory for the edges");
}

bool histograms_finish(struct histograms *result)
{
    const bool shows_edges = result->options->format != FORMAT_NPY || result->options->plot;
    bool found = true;
    for (uint32_t channel = 0; found && shows_edges && channel < distinct_axes(result); channel++)
        found = result->edges[channel] || histograms_find_edges(result, channel);
    return found;
}

struct place place_of(const struct histograms *result, size_t cell)
{
    const size_t columns = result->options->tile_columns ? result->options->tile_columns : 1;
    const size_t rows = result->options->tile_rows ? result->options->tile_rows : 1;
    return (struct place){result->first_image + cell / columns / rows, cell % columns, cell / columns % rows};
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
