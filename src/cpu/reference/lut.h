/* The LUTs of the corrections that have one for a whole image, as the kernels of shaders/post make them. */
#pragma once

#include "desc/settings.h"

#define GAIN_BITS 16

/* Those of a correction, for all its images. */
struct luts {
    uint16_t *entries; /* `bins` for each LUT */
    uint32_t *gains;   /* a LUT_GAIN for each */
};

/* Makes the LUTs of one image. `counts` has its histograms, which are overwritten. */
void vkhist_image_luts(const struct problem *problem, const struct correction *correction, uint64_t image,
                       uint64_t *counts, const struct luts *luts);

/* Rounds count * scale to the nearest code up to `max_code`, and to an even one from halfway. */
uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code);
