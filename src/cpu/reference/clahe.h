/* CLAHE's LUTs and the blend between them, as shaders/post/clahe.comp and apply.comp have them. */
#pragma once

#include "desc/settings.h"

/* Makes a LUT for each tile of one image. `counts` holds one histogram meanwhile. */
void vkhist_clahe_luts(const struct problem *problem, const struct geometry *geometry,
                       const struct correction *correction, uint64_t image, uint64_t *counts, uint16_t *luts);

/* What `value` becomes at pixel (x, y) of the region. */
uint32_t vkhist_clahe_level(const struct problem *problem, const struct apply_params *apply,
                            const uint16_t *luts, uint32_t value, uint32_t x, uint32_t y);
