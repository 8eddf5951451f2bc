#include "cpu/reference/binner.h"

#include "base/status.h"
#include "binning/edges.h"

#include <math.h>

/* Whole bounds up to this keep (x - lo) * bins inside 64 bits. */
#define SMALL_BOUND 0x1p38

static bool is_small_and_whole(double bound)
{
    return fabs(bound) <= SMALL_BOUND && bound == floor(bound);
}

vkhist_status vkhist_binner_create(const vkhist_axis *axis, struct type type, uint32_t outside,
                                   struct binner *binner)
{
    *binner = (struct binner){.axis = *axis, .outside = outside};
    if (!is_float(type) && is_even(axis) && is_small_and_whole(axis->lo) && is_small_and_whole(axis->hi))
        return SUCCESS;
    const double slope = axis->bins / (axis->hi - axis->lo);
    binner->slope = isfinite(slope) ? slope : 0;
    binner->edges = vkhist_new_edges(axis);
    return binner->edges ? SUCCESS : NO_HOST_MEMORY("the edges");
}

/* The last edge that `x` reaches. */
static uint32_t search_edges(const double *edges, uint32_t bins, double x)
{
    uint32_t bin = 0;
    for (uint32_t left = bins; left > 1; left -= left / 2)
        bin += x >= edges[bin + left / 2] ? left / 2 : 0;
    return bin;
}

static uint32_t counter_outside(const struct binner *binner, double x)
{
    const vkhist_axis *axis = &binner->axis;
    if (isnan(x))
        return binner->outside + COUNTER_NAN;
    if (x < axis->lo)
        return axis->flags & VKHIST_CLAMP ? 0 : binner->outside + COUNTER_BELOW;
    bool in_last = axis->flags & VKHIST_CLAMP || (axis->flags & VKHIST_CLOSED && x == axis->hi);
    return in_last ? axis->bins - 1 : binner->outside + COUNTER_ABOVE;
}

void vkhist_bin_values(const struct binner *binner, const double *values, size_t count, uint32_t *counters)
{
    const double lo = binner->axis.lo;
    const double hi = binner->axis.hi;
    const uint32_t bins = binner->axis.bins;
    const double *edges = binner->edges;
    const double slope = binner->slope;
    const double last_bin = bins - 1;
    for (size_t i = 0; i < count; i++) {
        const double x = values[i];
        if (!(x >= lo && x < hi)) {
            counters[i] = counter_outside(binner, x);
        } else if (!edges) {
            counters[i] = (uint32_t)((int64_t)(x - lo) * bins / (int64_t)(hi - lo));
        } else {
            const double position = (x - lo) * slope;
            const uint32_t guess = (uint32_t)(position < last_bin ? position : last_bin);
            counters[i] = x >= edges[guess] && x < edges[guess + 1] ? guess : search_edges(edges, bins, x);
        }
    }
}
