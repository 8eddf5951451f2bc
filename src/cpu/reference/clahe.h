/* CLAHE's LUTs and the blend between them, as shaders/post/clahe.comp and apply.comp have them. */
#pragma once

#include "desc/settings.h"

/* One tile's LUT, from its counts, which add up to `counted` and are overwritten. */
void vkhist_clahe_lut(const struct correction_params *params, uint64_t *counts, uint32_t bins,
                      uint64_t counted, uint16_t *lut);

/* The two tiles whose middles a row or a column lies between, and how far it is on towards the second. */
struct neighbours {
    size_t tiles[2];
    float share;
};

struct neighbours vkhist_tiles_around(uint32_t place, float tiles_a_pixel, uint32_t tiles);

/* Each product is rounded in a statement of its own, so that no compiler fuses it with the sum. */
static inline float between(float a, float b, float share)
{
    const float from_a = a * (1 - share);
    const float from_b = b * share;
    return from_a + from_b;
}

/* Makes a LUT for each tile of one image. `counts` holds one histogram meanwhile. */
void vkhist_clahe_luts(const struct problem *problem, const struct geometry *geometry,
                       const struct correction *correction, uint64_t image, uint64_t *counts, uint16_t *luts);

/* What `value` becomes at pixel (x, y) of the region. */
uint32_t vkhist_clahe_level(const struct problem *problem, const struct apply_params *apply,
                            const uint16_t *luts, uint32_t value, uint32_t x, uint32_t y);
