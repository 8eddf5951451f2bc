/* The plain corrections that the shaders and the CPU backend are tested against. */
#pragma once

#include "cpu/reference/lut.h"

/* What corrects one image. */
struct mapping {
    const uint16_t *luts;
    uint32_t contrast_gain; /* for match */
};

static inline uint32_t chroma_gain(const struct problem *problem, const struct mapping *mapping,
                                   uint32_t luma, uint32_t level)
{
    const uint32_t max_code = max_code_of(problem);
    if (problem->operation->drops_colour)
        return 0;
    if (problem->operation->has_target)
        return mapping->contrast_gain;
    if (level <= luma)
        return 1U << GAIN_BITS;
    return (min_u32(level + NOISE_FLOOR(max_code), max_code) << GAIN_BITS) /
           min_u32(luma + NOISE_FLOOR(max_code), max_code);
}

vkhist_status vkhist_reference_correct(const struct problem *problem, const struct geometry *geometry,
                                       const struct correction *correction);
