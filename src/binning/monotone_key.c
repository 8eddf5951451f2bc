#include "binning/monotone_key.h"

#include "base/numbers.h"

#include <math.h>

/* trunc(value * 2^scale), modulo 2^32. */
static uint32_t fixed(double value, int scale)
{
    return (uint32_t)(int64_t)fmod(ldexp(value, scale), 0x1p32);
}

struct ruler vkhist_ordinal_ruler(struct type type, const struct ends *ends)
{
    struct ruler ruler = {.type = type, .first = ends->first};
    while ((ends->last - ends->first) >> ruler.scale > UINT32_MAX)
        ruler.scale++;
    ruler.length = vkhist_mark_of(&ruler, ends->last);
    return ruler;
}

bool vkhist_linear_ruler(const vkhist_axis *axis, struct type type, const struct ends *ends,
                         struct ruler *ruler)
{
    if (!is_float(type) || !isfinite(axis->lo) || !isfinite(axis->hi))
        return false;
    const double size = fmax(fabs(axis->lo), fabs(axis->hi));
    const double width = axis->hi - axis->lo;
    /* Then the bounds are within a factor of two, so the width is exact, and so is any sample less another.
     */
    const bool is_narrow = size > 2 * width;
    const int scale = 30 - ilogb(is_narrow ? width : size);
    *ruler = (struct ruler){
        .type = type,
        .linear = true,
        .scale = scale,
        .origin = is_narrow && !is_double(type) ? vkhist_value_of(type, ends->first) : 0,
        .zero = fixed(axis->lo, scale),
        .length = fixed(axis->hi, scale) - fixed(axis->lo, scale),
    };
    return is_double(type) || (scale <= MAX_FLOAT_SCALE && scale >= -MAX_FLOAT_SCALE);
}

uint32_t vkhist_mark_of(const struct ruler *ruler, uint64_t ordinal)
{
    if (ruler->linear)
        return fixed(vkhist_value_of(ruler->type, ordinal), ruler->scale) - ruler->zero;
    return (uint32_t)((ordinal - ruler->first) >> ruler->scale);
}

void vkhist_ruler_write(const struct ruler *ruler, struct search_params *search)
{
    search->origin = bits_of((float)ruler->origin);
    search->linear = ruler->linear;
    search->scale = ruler->scale;
    search->base = ruler->zero - fixed(ruler->origin, ruler->scale);
}
