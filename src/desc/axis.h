/* Checks one axis, and fills in its defaults. */
#pragma once

#include "desc/types.h"

#define AXIS_FLAGS (VKHIST_LOG | VKHIST_CLOSED | VKHIST_CLAMP | VKHIST_AUTO_RANGE | VKHIST_STOPS)

/* Afterwards lo and hi are the outer edges, unless the range is automatic, and VKHIST_STOPS has become
 * VKHIST_LOG. Such an axis may be checked again. `name` is what the caller calls the axis. */
vkhist_status vkhist_axis_complete(vkhist_axis *axis, struct type type, const char *name);

/* For an axis that must have its bins and its range or edges. */
vkhist_status vkhist_axis_check(vkhist_axis *axis, const char *name);

static inline bool is_automatic(const vkhist_axis *axis)
{
    return axis->flags & VKHIST_AUTO_RANGE;
}

static inline bool is_even(const vkhist_axis *axis)
{
    return !axis->edges && !(axis->flags & VKHIST_LOG);
}

/* Custom edges within so many bins of even ones, such as those of NumPy's linspace, need no search. */
#define MAX_UNEVENNESS 0.25

/* In bins: the farthest that an edge lies from where an even one would. INFINITY if that passes the limit. */
double vkhist_axis_unevenness(const vkhist_axis *axis);

/* The axis that an automatic one becomes. */
static inline vkhist_axis with_range(vkhist_axis axis, vkhist_range range)
{
    return (vkhist_axis){axis.bins, axis.flags & ~VKHIST_AUTO_RANGE, range.lo, range.hi, NULL};
}
