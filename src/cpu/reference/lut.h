/* The LUTs of the corrections that have one for a whole image, as the kernels of shaders/post make them. */
#pragma once

#include "desc/settings.h"

/* Overwrites `counts`. */
void vkhist_cpu_lut(const struct problem *problem, const struct correction *correction, uint64_t *counts,
                    uint16_t *lut);

/* Rounds count * scale to the nearest code up to `max_code`, and to an even one from halfway. */
uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code);
