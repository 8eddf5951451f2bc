/* The LUTs of the corrections that have one for a whole image, as the kernels of shaders/post make them. */
#pragma once

#include "desc/settings.h"

#define GAIN_BITS 16

/* Match's gain for the chroma, with GAIN_BITS after the point: the target's contrast over the image's. */
uint32_t vkhist_contrast_gain(const uint64_t *counts, const uint64_t *target, uint32_t max_code);

/* `counts` has the image's histograms, which are pooled and overwritten. */
void vkhist_cpu_lut(const struct problem *problem, const struct correction *correction, uint64_t *counts,
                    uint16_t *lut);

/* Rounds count * scale to the nearest code up to `max_code`, and to an even one from halfway. */
uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code);
