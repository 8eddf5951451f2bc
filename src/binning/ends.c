#include "binning/ends.h"

#include <math.h>

static uint64_t first_above(const vkhist_axis *axis, struct type type)
{
    if (!(axis->flags & VKHIST_CLOSED))
        return vkhist_ordinal_reaching(type, axis->hi);
    return axis->hi == INFINITY ? vkhist_last_ordinal(type) + 1
                                : vkhist_ordinal_reaching(type, nextafter(axis->hi, INFINITY));
}

struct ends vkhist_axis_ends(const vkhist_axis *axis, struct type type, uint32_t outside)
{
    const bool clamps = axis->flags & VKHIST_CLAMP;
    struct ends_params params = {
        .below = clamps ? 0 : outside + COUNTER_BELOW,
        .above = clamps ? axis->bins - 1 : outside + COUNTER_ABOVE,
        .last_bin = axis->bins - 1,
    };
    uint64_t first = vkhist_ordinal_reaching(type, axis->lo);
    uint64_t end = first_above(axis, type);
    /* The range misses an integer type altogether. No ordinal lies past the type, so both sides say the same.
     */
    if (end == 0 || first > vkhist_last_ordinal(type)) {
        params.below = params.above = end == 0 ? params.above : params.below;
        first = end = 1;
    }
    const uint32_t low_bits = is_double(type) ? 32 : 0;
    params.first = (uint32_t)(first >> low_bits);
    params.last = (uint32_t)((end - 1) >> low_bits);
    return (struct ends){first, end - 1, params};
}
