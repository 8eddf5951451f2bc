/* The light LUT, from codes to linear values by a transfer curve. The table and both CPU backends hold it. */
#pragma once

#include "desc/problem.h"

#define TRANSFER_FLAGS (VKHIST_SRGB | VKHIST_PQ | VKHIST_HLG | VKHIST_LINEAR_CODES)

/* The highest code that the LUT has. */
static inline uint32_t max_light_code(const struct problem *problem)
{
    return reads_ycbcr(problem) ? problem->colour.params.ycbcr.max_code : max_code_of(problem);
}

/* Its floats: one for each code, and then any of HLG's gains. 0 if the problem decodes nothing. */
size_t vkhist_light_lut_length(const struct problem *problem);
float vkhist_light_lut_entry(const struct problem *problem, uint32_t index);
