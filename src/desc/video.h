/* Checks a description of Y'CbCr: its layout, its depth and its matrix. */
#pragma once

#include "desc/problem.h"

/* Fills in what desc.ycbcr implies, after the image's format has. `chroma` gets CHROMA_ flags. */
vkhist_status vkhist_video_complete(vkhist_desc *desc, const struct format *format, uint32_t *chroma);

/* `luma` has the weights of R, G and B. The colours get `extra_bits` more than the samples have. */
struct ycbcr_params vkhist_video_matrix(const double luma[3], uint32_t max_code, bool is_full_range,
                                        uint32_t extra_bits);

/* The lowest luma of a limited range, and the codes from there to the highest. */
static inline uint32_t limited_black(uint32_t max_code)
{
    return (max_code + 1) / BYTE_CODES * 16;
}

static inline uint32_t limited_span(uint32_t max_code)
{
    return (max_code + 1) / BYTE_CODES * 219;
}

static inline uint32_t limited_chroma_span(uint32_t max_code)
{
    return (max_code + 1) / BYTE_CODES * 224;
}
