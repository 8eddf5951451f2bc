/* The public calls that work with a recording's results on the CPU. */
#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/heap.h"
#include "base/status.h"
#include "desc/flags.h"
#include "results/arrays.h"
#include "results/otsu.h"
#include "results/quantiles.h"

/* `shape` gets only what says how many results there are. */
static vkhist_status read_recorded(const vkhist_recorded *recorded, struct problem *shape,
                                   struct device_results *results)
{
    TRY(CHECK_STRUCT(recorded));
    const vkhist_info *info = recorded->info;
    const char *bytes = recorded->results;
    TRY(vkhist_check_struct(info, sizeof *info, "recorded.info"));
    if (info->channels == 0 || info->channels > VKHIST_MAX_CHANNELS)
        return INVALID("recorded.info has not been filled by vkhist_get_info");
    if (!bytes || (uintptr_t)bytes % sizeof(uint64_t) != 0)
        return INVALID("recorded.results is NULL, or not at a multiple of 8");
    if (recorded->results_size < info->cumulative_offset)
        return INVALID("recorded.results_size is %zu; the results take %" PRIu64 " bytes",
                       recorded->results_size, info->cumulative_offset);
    const uint32_t histograms = info->histograms == 0 ? 0 : info->flags & VKHIST_JOINT ? 1 : info->channels;
    *shape =
        (struct problem){.weights = vkhist_type_of_weights(histograms ? info->weights : VKHIST_UNWEIGHTED),
                         .flags = info->flags,
                         .axes = info->channels,
                         .histograms = histograms,
                         .bins = info->bins,
                         .cells = histograms ? info->histograms / histograms : info->stats / info->channels};
    *results = (struct device_results){bytes, info->stride, (const void *)(bytes + info->stats_offset),
                                       (const void *)(bytes + info->sums_offset)};
    return SUCCESS;
}

/* The caller frees `*counts`, which are the histogram's, whether or not this succeeds. */
static vkhist_status read_histogram(const vkhist_recorded *recorded, uint64_t index, uint64_t **counts,
                                    vkhist_histogram *histogram)
{
    struct problem shape;
    struct device_results results;
    TRY(read_recorded(recorded, &shape, &results));
    const vkhist_info *info = recorded->info;
    if (index >= info->histograms || is_joint(&shape))
        return INVALID("histogram is %" PRIu64 "; the recording has %" PRIu64 " that are not joint", index,
                       is_joint(&shape) ? 0 : info->histograms);
    const size_t channel = (size_t)(index % info->channels);
    const vkhist_range *ranges = (const void *)((const char *)recorded->results + info->ranges_offset);
    *histogram =
        (vkhist_histogram){.type = info->type,
                           .axis = info->axes[channel],
                           .sums = is_weighted(&shape) ? results.sums + index * counter_count(&shape) : NULL};
    if (is_automatic(&histogram->axis))
        histogram->axis = with_range(histogram->axis, ranges[channel]);
    TRY(vkhist_axis_check(&histogram->axis, "recorded.info.axes[]"));
    histogram->counts = *counts = vkhist_heap_zeroed(histogram->axis.bins, sizeof **counts);
    if (!*counts)
        return NO_HOST_MEMORY("the counts");
    for (size_t bin = 0; bin < histogram->axis.bins; bin++)
        (*counts)[bin] = device_count(&shape, &results, (size_t)index, bin);
    return SUCCESS;
}

vkhist_status vkhist_recorded_quantiles(const vkhist_recorded *recorded, uint64_t histogram,
                                        const double *fractions, double *values, size_t count)
{
    const fenv_t callers = enter_default_mode();
    uint64_t *counts = NULL;
    vkhist_histogram one;
    vkhist_status status = read_histogram(recorded, histogram, &counts, &one);
    if (status.code == VKHIST_OK)
        status = vkhist_find_quantiles(&one, fractions, values, count);
    vkhist_heap_free(counts);
    return leave_default_mode(&callers, status);
}

vkhist_status vkhist_recorded_otsu(const vkhist_recorded *recorded, uint64_t histogram, uint32_t *bin)
{
    REQUIRE_POINTER(bin);
    const fenv_t callers = enter_default_mode();
    uint64_t *counts = NULL;
    vkhist_histogram one;
    const vkhist_status status = read_histogram(recorded, histogram, &counts, &one);
    if (status.code == VKHIST_OK)
        *bin = vkhist_find_otsu(counts, one.axis.bins);
    vkhist_heap_free(counts);
    return leave_default_mode(&callers, status);
}

static vkhist_status merge_recorded(const vkhist_arrays *total, const vkhist_recorded *part)
{
    struct problem shape;
    struct device_results results;
    TRY(read_recorded(part, &shape, &results));
    for (uint32_t i = 0; i < shape.axes; i++) {
        if (is_automatic(&part->info->axes[i]))
            return INVALID(
                "recorded.info has an automatic range, so the two results may have different bins");
    }
    TRY(CHECK_STRUCT(total));
    TRY(vkhist_flags_check(total->flags, FLAGS_OF_ARRAYS, "total"));
    vkhist_arrays to = *total;
    TRY(vkhist_results_check(&shape, &to, "total"));
    vkhist_results_add(&shape, &results, &to);
    return SUCCESS;
}

vkhist_status vkhist_recorded_merge(const vkhist_arrays *total, const vkhist_recorded *part)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, merge_recorded(total, part));
}
