#include "results/quantiles.h"

#include "base/heap.h"
#include "base/status.h"
#include "binning/edges.h"
#include "binning/ends.h"

#include <math.h>

void vkhist_prefix_sum(const uint64_t *counts, uint32_t bins, uint64_t *cumulative)
{
    uint64_t total = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        total += counts[bin];
        cumulative[bin] = total;
    }
}

static vkhist_status cumulate(const vkhist_histogram *histogram, double *reached)
{
    double total = 0;
    for (uint32_t bin = 0; bin < histogram->axis.bins; bin++) {
        double height = histogram->sums ? histogram->sums[bin].sumw : (double)histogram->counts[bin];
        if (!(height >= 0) || isinf(height))
            return INVALID("histogram.sums[%" PRIu32
                           "].sumw is %s; quantiles need sums that are finite and not negative",
                           bin, NUMBER(height));
        total += height;
        reached[bin] = total;
    }
    return SUCCESS;
}

/* The first bin that reaches `target`, and is not empty. */
static uint32_t bin_reaching(const double *reached, uint32_t bins, double target)
{
    uint32_t first = 0;
    for (uint32_t last = bins - 1; first < last;) {
        uint32_t middle = first + (last - first) / 2;
        if (reached[middle] >= target && reached[middle] > 0)
            last = middle;
        else
            first = middle + 1;
    }
    return first;
}

static double value_within(const vkhist_histogram *histogram, const double *edges, uint32_t bin, double part)
{
    const struct type type = vkhist_type_of(histogram->type);
    const double lo = edges[bin];
    const double hi = edges[bin + 1];
    if (!is_float(type)) {
        const uint32_t closed = bin + 1 == histogram->axis.bins ? histogram->axis.flags & VKHIST_CLOSED : 0;
        const struct ends inside = vkhist_axis_ends(&(vkhist_axis){1, closed, lo, hi, NULL}, type, 1);
        if (inside.first <= inside.last) {
            double values = (double)(inside.last - inside.first + 1);
            return vkhist_value_of(type, inside.first) + fmin(fmax(ceil(part * values), 1), values) - 1;
        }
    }
    /* All that is known of an endless bin is its finite edge. */
    if (isinf(lo) || isinf(hi))
        return isinf(lo) ? hi : lo;
    return fmin(fmax(lo * (1 - part) + hi * part, lo), hi);
}

vkhist_status vkhist_find_quantiles(const vkhist_histogram *histogram, const double *fractions,
                                    double *values, size_t count)
{
    REQUIRE_POINTER(fractions);
    REQUIRE_POINTER(values);
    for (size_t i = 0; i < count; i++) {
        if (!(fractions[i] >= 0 && fractions[i] <= 1))
            return INVALID("fractions[%zu] is %s; it must be from 0 to 1", i, NUMBER(fractions[i]));
    }
    const uint32_t bins = histogram->axis.bins;
    double *edges = vkhist_new_edges(&histogram->axis);
    double *reached = vkhist_heap_zeroed(bins, sizeof *reached);
    vkhist_status status = edges && reached ? cumulate(histogram, reached) : NO_HOST_MEMORY("the quantiles");
    for (size_t i = 0; status.code == VKHIST_OK && i < count; i++) {
        const double target = fractions[i] * reached[bins - 1];
        const uint32_t bin = bin_reaching(reached, bins, target);
        const double before = bin == 0 ? 0 : reached[bin - 1];
        values[i] = reached[bin] == 0
                        ? NAN
                        : value_within(histogram, edges, bin, (target - before) / (reached[bin] - before));
    }
    vkhist_heap_free(edges);
    vkhist_heap_free(reached);
    return status;
}
