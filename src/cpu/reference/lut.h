/* The tables of the corrections that have one for a whole image, as shaders/post/tables.comp makes them. */
#ifndef VKHIST_CPU_REFERENCE_LUT_H
#define VKHIST_CPU_REFERENCE_LUT_H

#include "desc/problem.h"

/* Turns `counts` into their running totals. `target` is the counts to match, if the problem does that. */
void vkhist_cpu_lut(const struct problem *problem, const struct settings_params *settings,
                    const uint64_t *target, uint64_t *counts, uint16_t *lut);

/* Rounds a product of floats to the nearest value up to `top`, and to an even one from halfway. */
uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code);

#endif
