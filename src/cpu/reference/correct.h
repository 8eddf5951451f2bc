/* The plain corrections that the shaders and the CPU backend are tested against. */
#pragma once

#include "cpu/reference/lut.h"

/* What corrects one image. */
struct mapping {
    const uint16_t *luts;
    uint32_t contrast_gain; /* for match */
};

static inline struct mapping mapping_of(const struct problem *problem, const struct luts *luts,
                                        uint64_t image)
{
    const size_t first = (size_t)(image * image_luts(problem));
    const uint32_t gain = luts->gains[first];
    return (struct mapping){luts->entries + first * problem->bins,
                            gain >> 16 == 0 ? 1U << GAIN_BITS
                                            : ((gain & UINT16_MAX) << GAIN_BITS) / (gain >> 16)};
}

/* That of R, G or B, where each goes through one. */
static inline const uint16_t *lut_of_colour(const struct problem *problem, const struct mapping *mapping,
                                            size_t colour)
{
    return mapping->luts + colour % cell_luts(problem) * problem->bins;
}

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

/* `counts` has zeroed room for all the problem's histograms. */
vkhist_status vkhist_reference_luts(const struct problem *problem, const struct geometry *geometry,
                                    const struct correction *correction, uint64_t *counts,
                                    const struct luts *luts);

void vkhist_reference_apply(const struct problem *problem, const struct geometry *geometry,
                            const struct correction *correction, const struct luts *luts);
