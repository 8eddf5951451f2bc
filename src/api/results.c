/* The public calls that work with results on the CPU. */
#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "binning/edges.h"
#include "desc/flags.h"
#include "results/arrays.h"
#include "results/otsu.h"
#include "results/quantiles.h"
#include "results/stats.h"

static vkhist_status merge_results(const vkhist_desc *desc, const vkhist_arrays *total,
                                   const vkhist_arrays *part)
{
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    if (has_automatic_range(&problem))
        return INVALID("desc has an automatic range, so the two results may have different bins");
    TRY(CHECK_STRUCT(total));
    TRY(CHECK_STRUCT(part));
    TRY(vkhist_flags_check(total->flags, FLAGS_OF_ARRAYS, "total"));
    TRY(vkhist_flags_check(part->flags, FLAGS_OF_ARRAYS, "part"));
    vkhist_arrays to = *total;
    vkhist_arrays from = *part;
    TRY(vkhist_results_check(&problem, &to, "total"));
    TRY(vkhist_results_check(&problem, &from, "part"));
    if ((to.outside && !from.outside) || (to.outside_sums && !from.outside_sums))
        return INVALID("part.outside or part.outside_sums is NULL, where total has one");
    vkhist_results_merge(&problem, &to, &from);
    return SUCCESS;
}

vkhist_status vkhist_merge(const vkhist_desc *desc, const vkhist_arrays *total, const vkhist_arrays *part)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, merge_results(desc, total, part));
}

static vkhist_status get_edges(const vkhist_axis *axis, double *edges, size_t edges_size)
{
    REQUIRE_POINTER(axis);
    REQUIRE_POINTER(edges);
    vkhist_axis own = *axis;
    TRY(vkhist_axis_check(&own, "axis"));
    if (edges_size / sizeof *edges <= own.bins)
        return INVALID("edges_size is %zu; the edges take %zu bytes", edges_size,
                       sizeof *edges * (own.bins + 1));
    vkhist_axis_edges(&own, edges);
    return SUCCESS;
}

vkhist_status vkhist_get_edges(const vkhist_axis *axis, double *edges, size_t edges_size)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, get_edges(axis, edges, edges_size));
}

void vkhist_cumulate(const uint64_t *counts, uint32_t bins, uint64_t *cumulative)
{
    vkhist_prefix_sum(counts, bins, cumulative);
}

vkhist_range vkhist_auto_range(const vkhist_stats *stats, size_t count, uint32_t flags)
{
    const fenv_t callers = enter_default_mode();
    vkhist_stats all = {0};
    for (size_t i = 0; stats && i < count; i++)
        vkhist_stats_merge(&all, &stats[i]);
    /* So that no compiler leaves some of the work until the mode is the caller's again. */
    const volatile vkhist_range range = vkhist_stats_range(&all, flags);
    fesetenv(&callers);
    return range;
}

vkhist_status vkhist_otsu(const uint64_t *counts, uint32_t bins, uint32_t *bin)
{
    REQUIRE_POINTER(counts);
    REQUIRE_POINTER(bin);
    if (bins == 0)
        return INVALID("bins is 0; a threshold needs at least one");
    *bin = vkhist_find_otsu(counts, bins);
    return SUCCESS;
}

static vkhist_status quantiles(const vkhist_histogram *histogram, const double *fractions, double *values,
                               size_t count)
{
    TRY(CHECK_STRUCT(histogram));
    vkhist_histogram own = *histogram;
    if (vkhist_type_of(own.type).size == 0)
        return INVALID("histogram.type is %d; it must be a vkhist_type", (int)own.type);
    if (!own.counts && !own.sums)
        return INVALID("histogram.counts and histogram.sums are both NULL");
    TRY(vkhist_axis_check(&own.axis, "histogram.axis"));
    return vkhist_find_quantiles(&own, fractions, values, count);
}

vkhist_status vkhist_quantiles(const vkhist_histogram *histogram, const double *fractions, double *values,
                               size_t count)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, quantiles(histogram, fractions, values, count));
}
