/* The pixels of a video frame: packed from their planes, and turned into R'G'B'. */
#pragma once

#include "base/numbers.h"
#include "desc/problem.h"

/* Whether the pixels must be packed before they can be read as a picture's. */
static inline bool needs_packing(const struct problem *problem)
{
    return problem->colour.reading & (READ_YCBCR | READ_PADDED);
}

/* Writes `count` whole pixels of a row, from `at` on. Each sample is shifted down by `shift`. */
void vkhist_pack_pixels(const struct problem *problem, const struct view *view, const vkhist_arrays *inputs,
                        const uint64_t at[DIMENSIONS], size_t count, uint32_t shift, unsigned char *to);

/* R', G' or B'. No code is above the highest. */
static inline uint32_t primary_of(const struct ycbcr_params *matrix, const uint32_t ycbcr[3], uint32_t index)
{
    const uint32_t chroma = index == 0   ? ycbcr[2] * matrix->cr_in_red
                            : index == 1 ? ycbcr[1] * matrix->cb_in_green + ycbcr[2] * matrix->cr_in_green
                                         : ycbcr[1] * matrix->cb_in_blue;
    const uint32_t sum = ycbcr[0] * matrix->luma + chroma + matrix->biases[index];
    return sum > INT32_MAX ? 0 : min_u32(sum >> matrix->shift, matrix->max_code);
}

/* Where the light LUT has HLG's gain for a luminance. */
static inline uint32_t hlg_entry(const struct problem *problem, float luminance)
{
    return problem->colour.params.hlg_gains +
           HLG_ENTRY(min_u32(max_u32(bits_of(luminance), HLG_DARKEST), HLG_BRIGHTEST));
}
