/* CLAHE's tables and the blend between them, as shaders/post/clahe.comp and apply.comp have them. */
#ifndef VKHIST_CPU_REFERENCE_CLAHE_H
#define VKHIST_CPU_REFERENCE_CLAHE_H

#include "desc/problem.h"

/* Makes a table for each tile of the image whose region starts at `pixels`. `counts` is room for one
 * histogram. */
void vkhist_clahe_luts(const struct problem *problem, uint32_t limit, const unsigned char *pixels,
                       uint64_t *counts, uint16_t *luts);

uint32_t vkhist_clahe_level(const struct problem *problem, const struct apply_params *apply,
                            const uint16_t *luts, uint32_t value, uint32_t x, uint32_t y);

#endif
