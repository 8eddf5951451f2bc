#include "desc/axis.h"

#include "base/status.h"
#include "desc/flags.h"

#include <math.h>

#define DEFAULT_BINS 256
#define MAX_STOPS 1000

static bool has_range(const vkhist_axis *axis)
{
    return axis->lo != 0 || axis->hi != 0;
}

static vkhist_status check_edges(vkhist_axis *axis, const char *name)
{
    const double *edges = axis->edges;
    if (axis->bins == 0)
        return INVALID("%s.bins is 0; with %s.edges it must be their number less one", name, name);
    bool same_range = axis->lo == edges[0] && axis->hi == edges[axis->bins];
    if (axis->flags & (VKHIST_LOG | VKHIST_AUTO_RANGE) || (has_range(axis) && !same_range))
        return INVALID("%s.edges cannot go with lo and hi, VKHIST_LOG or VKHIST_AUTO_RANGE", name);
    for (uint32_t i = 0; i <= axis->bins; i++) {
        if (isnan(edges[i]))
            return INVALID("%s.edges[%" PRIu32 "] is NaN", name, i);
        if (i > 0 && edges[i] <= edges[i - 1])
            return INVALID("%s.edges[%" PRIu32 "] is %s, %s the edge before it; edges must rise", name, i,
                           EXACT_NUMBER(edges[i]), edges[i] == edges[i - 1] ? "the same as" : "below");
    }
    axis->lo = edges[0];
    axis->hi = edges[axis->bins];
    return SUCCESS;
}

static vkhist_status check_range(const vkhist_axis *axis, const char *name)
{
    if (!isfinite(axis->lo) || !isfinite(axis->hi))
        return INVALID("%s.lo is %s and %s.hi is %s; both must be finite", name, NUMBER(axis->lo), name,
                       NUMBER(axis->hi));
    if (axis->lo >= axis->hi)
        return INVALID("%s.lo is %s; it must be below %s.hi, %s", name, EXACT_NUMBER(axis->lo), name,
                       EXACT_NUMBER(axis->hi));
    if (axis->flags & VKHIST_LOG && axis->lo <= 0)
        return INVALID("%s.lo is %s; logarithmic bins must start above 0", name, EXACT_NUMBER(axis->lo));
    return SUCCESS;
}

static vkhist_status read_stops(vkhist_axis *axis, const char *name)
{
    if (!(axis->flags & VKHIST_STOPS))
        return SUCCESS;
    axis->flags = (axis->flags & ~VKHIST_STOPS) | VKHIST_LOG;
    if (!has_range(axis))
        return SUCCESS;
    if (!(axis->lo >= -MAX_STOPS && axis->lo < axis->hi && axis->hi <= MAX_STOPS))
        return INVALID("%s.lo is %s and %s.hi is %s; stops must rise, from -%d to %d at most", name,
                       NUMBER(axis->lo), name, NUMBER(axis->hi), MAX_STOPS, MAX_STOPS);
    axis->lo = exp2(axis->lo);
    axis->hi = exp2(axis->hi);
    return SUCCESS;
}

static vkhist_status check_given(vkhist_axis *axis, const char *name)
{
    TRY(vkhist_flags_check(axis->flags, FLAGS_OF_AXIS, name));
    if (axis->bins > VKHIST_MAX_BINS)
        return INVALID("%s.bins is %" PRIu32 "; the limit is %d", name, axis->bins, VKHIST_MAX_BINS);
    if (axis->edges)
        return check_edges(axis, name);
    if (!is_automatic(axis))
        return check_range(axis, name);
    if (has_range(axis))
        return INVALID("%s.lo and %s.hi must be 0 with VKHIST_AUTO_RANGE", name, name);
    axis->flags |= VKHIST_CLOSED;
    return SUCCESS;
}

vkhist_status vkhist_axis_check(vkhist_axis *axis, const char *name)
{
    if (axis->bins == 0 || is_automatic(axis))
        return INVALID("%s needs its bins, and its range or edges, in place of the defaults", name);
    TRY(read_stops(axis, name));
    return check_given(axis, name);
}

vkhist_status vkhist_axis_complete(vkhist_axis *axis, struct type type, const char *name)
{
    TRY(read_stops(axis, name));
    if (!axis->edges && !has_range(axis)) {
        if (is_float(type) || axis->flags & VKHIST_LOG)
            axis->flags |= VKHIST_AUTO_RANGE;
        if (!is_automatic(axis)) {
            axis->lo = vkhist_value_of(type, 0);
            axis->hi = vkhist_value_of(type, vkhist_last_ordinal(type) + 1);
        }
    }
    TRY(check_given(axis, name));
    if (axis->bins != 0)
        return SUCCESS;
    bool by_value = !is_float(type) && type.size <= 2 && is_even(axis) && !is_automatic(axis);
    double bins = by_value ? ceil(axis->hi - axis->lo) : DEFAULT_BINS;
    if (bins > VKHIST_MAX_BINS)
        return INVALID("%s.bins is unset, and one bin for each value from %s to %s is past the limit of %d",
                       name, NUMBER(axis->lo), NUMBER(axis->hi), VKHIST_MAX_BINS);
    axis->bins = (uint32_t)bins;
    return SUCCESS;
}

double vkhist_axis_unevenness(const vkhist_axis *axis)
{
    if (!axis->edges)
        return is_even(axis) ? 0 : INFINITY;
    const double slope = axis->bins / (axis->hi - axis->lo);
    double farthest = 0;
    for (uint32_t k = 0; k <= axis->bins; k++) {
        const double distance = fabs((axis->edges[k] - axis->lo) * slope - k);
        if (!(distance <= MAX_UNEVENNESS))
            return INFINITY;
        farthest = distance > farthest ? distance : farthest;
    }
    return farthest;
}
