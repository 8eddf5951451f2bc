#include "binning/monotone_key.h"

#include "base/numbers.h"

#include <math.h>

/* trunc(value * 2^scale), modulo 2^32. */
static uint32_t fixed(double value, int scale)
{
    return (uint32_t)(int64_t)fmod(ldexp(value, scale), 0x1p32);
}

struct key_map vkhist_ordinal_key_map(struct type type, const struct ends *ends)
{
    struct key_map key_map = {.type = type, .first = ends->first};
    while ((ends->last - ends->first) >> key_map.scale > UINT32_MAX)
        key_map.scale++;
    key_map.length = vkhist_monotone_key(&key_map, ends->last);
    return key_map;
}

bool vkhist_linear_key_map(const vkhist_axis *axis, struct type type, const struct ends *ends,
                           struct key_map *key_map)
{
    if (!is_float(type) || !isfinite(axis->lo) || !isfinite(axis->hi))
        return false;
    const double size = fmax(fabs(axis->lo), fabs(axis->hi));
    const double width = axis->hi - axis->lo;
    /* Then the bounds are within a factor of two, so the width is exact, and so is any sample less another.
     */
    const bool is_narrow = size > 2 * width;
    const int scale = 30 - ilogb(is_narrow ? width : size);
    *key_map = (struct key_map){
        .type = type,
        .linear = true,
        .scale = scale,
        .origin = is_narrow && !is_double(type) ? vkhist_value_of(type, ends->first) : 0,
        .zero = fixed(axis->lo, scale),
        .length = fixed(axis->hi, scale) - fixed(axis->lo, scale),
    };
    return is_double(type) || (scale <= MAX_FLOAT_SCALE && scale >= -MAX_FLOAT_SCALE);
}

uint32_t vkhist_monotone_key(const struct key_map *key_map, uint64_t ordinal)
{
    if (key_map->linear)
        return fixed(vkhist_value_of(key_map->type, ordinal), key_map->scale) - key_map->zero;
    return (uint32_t)((ordinal - key_map->first) >> key_map->scale);
}

void vkhist_key_map_write(const struct key_map *key_map, struct search_params *search)
{
    search->origin = bits_of((float)key_map->origin);
    search->by = key_map->linear ? BY_VALUE : BY_ORDINAL;
    search->scale = key_map->scale;
    search->base = key_map->zero - fixed(key_map->origin, key_map->scale);
}
