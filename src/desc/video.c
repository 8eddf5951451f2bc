#include "desc/video.h"

#include "base/numbers.h"
#include "base/status.h"

#include <math.h>

#define QUARTER (CHROMA_HALF_WIDTH | CHROMA_HALF_HEIGHT)
#define P010_BITS 10

/* A colour can reach 2.2 times the highest code, so an int has room for this many bits of the range. */
#define FIXED_POINT_BITS 29

static const uint32_t layouts[] = {
    [VKHIST_NV12] = CHROMA_PAIRS | QUARTER,    [VKHIST_P010] = CHROMA_PAIRS | QUARTER,
    [VKHIST_YUV420] = CHROMA_PLANES | QUARTER, [VKHIST_YUV422] = CHROMA_PLANES | CHROMA_HALF_WIDTH,
    [VKHIST_YUV444] = CHROMA_PLANES,           [VKHIST_YUV400] = CHROMA_NEUTRAL,
};

static vkhist_status check_samples(const vkhist_desc *desc, const struct format *format)
{
    if (desc->format != 0 && (format->channels != 1 || !format->has_codes || format->is_srgb))
        return INVALID("desc.format is %" PRIu32
                       "; with desc.ycbcr it must be that of the luma's view, such as "
                       "R8_UNORM or R16_UNORM",
                       desc->format);
    if (desc->format == 0 && desc->channels != 0)
        return INVALID("desc.channels must be 0; desc.ycbcr gives them");
    if (!has_codes(vkhist_type_of(desc->type)) || (desc->ycbcr == VKHIST_P010 && desc->type != VKHIST_U16))
        return INVALID("desc.ycbcr needs samples of u8 or u16, and VKHIST_P010 of u16");
    if (desc->bits != 0 && desc->bits < 8)
        return INVALID("desc.bits is %" PRIu32 "; desc.ycbcr needs 8 or more", desc->bits);
    if (desc->flags & VKHIST_BGR || desc->coefficients[0] != 0 || desc->coefficients[1] != 0 ||
        desc->coefficients[2] != 0)
        return INVALID("desc.ycbcr cannot go with VKHIST_BGR or desc.coefficients");
    return SUCCESS;
}

vkhist_status vkhist_video_complete(vkhist_desc *desc, const struct format *format, uint32_t *chroma)
{
    if ((unsigned)desc->ycbcr >= COUNT_OF(layouts))
        return INVALID("desc.ycbcr is %d; it must be a vkhist_ycbcr", (int)desc->ycbcr);
    *chroma = layouts[desc->ycbcr];
    if ((desc->chroma_pitch | desc->chroma_offsets[0] | desc->chroma_offsets[1]) != 0 &&
        (desc->format != 0 || !(*chroma & (CHROMA_PAIRS | CHROMA_PLANES))))
        return INVALID("desc.chroma_pitch and chroma_offsets are for a desc.ycbcr with chroma, in memory");
    if (desc->ycbcr == VKHIST_NOT_YCBCR)
        return desc->flags & VKHIST_FULL_RANGE
                   ? INVALID("desc.flags has VKHIST_FULL_RANGE, which needs desc.ycbcr")
                   : SUCCESS;
    if (desc->ycbcr == VKHIST_P010 && desc->format == 0 && desc->type == 0)
        desc->type = VKHIST_U16;
    if (desc->ycbcr == VKHIST_P010 && desc->bits == 0 && !format->is_padded)
        desc->bits = P010_BITS;
    TRY(check_samples(desc, format));
    desc->channels = 3;
    return SUCCESS;
}

/* The equations are those of ITU-T H.273. */
struct ycbcr_params vkhist_video_matrix(const double luma[3], uint32_t max_code, bool is_full_range,
                                        uint32_t extra_bits)
{
    const uint32_t shift = FIXED_POINT_BITS - depth_of(max_code) - extra_bits;
    const double white = ldexp(max_code, (int)(extra_bits + shift));
    const double luma_step = white / (is_full_range ? max_code : limited_span(max_code));
    const double chroma_step = white / (is_full_range ? max_code : limited_chroma_span(max_code));
    const double red = 2 * (1 - luma[0]) * chroma_step;
    const double blue = 2 * (1 - luma[2]) * chroma_step;
    struct ycbcr_params matrix = {
        .luma = (uint32_t)llround(luma_step),
        .cr_in_red = (uint32_t)llround(red),
        .cb_in_green = (uint32_t)llround(-blue * luma[2] / luma[1]),
        .cr_in_green = (uint32_t)llround(-red * luma[0] / luma[1]),
        .cb_in_blue = (uint32_t)llround(blue),
        .shift = shift,
        .max_code = max_code << extra_bits,
    };
    const uint32_t grey = max_code / 2 + 1;
    const uint32_t origin = (1U << (shift - 1)) - (is_full_range ? 0 : limited_black(max_code)) * matrix.luma;
    matrix.biases[0] = origin - grey * matrix.cr_in_red;
    matrix.biases[1] = origin - grey * (matrix.cb_in_green + matrix.cr_in_green);
    matrix.biases[2] = origin - grey * matrix.cb_in_blue;
    return matrix;
}
