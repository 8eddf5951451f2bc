/* How a whole pixel becomes the values that are counted. */
#ifndef VKHIST_INTERFACE_COLOUR_H
#define VKHIST_INTERFACE_COLOUR_H

#include "interface/common.h"

/* Where an axis takes its value from. Component i of the pixel is SOURCE_FIRST + i. */
#define SOURCE_FIRST 1
#define SOURCE_MIX 5 /* a weighted sum of R, G and B */
#define SOURCE_MAX 6
#define SOURCE_MIN 7
#define SOURCE_RED 8 /* of Y'CbCr; green and blue follow */

/* How pixels are read. */
#define READ_CODES 0x1U     /* texels are UNORM, and become their codes again */
#define READ_ENCODING 0x2U  /* the view has decoded their colours from sRGB, so encode them first */
#define READ_LINEAR 0x4U    /* codes become linear values from 0 to 1 */
#define READ_DECODING 0x8U  /* and the colours do so through the light LUT */
#define READ_VISIBLE 0x10U  /* pixels whose alpha is 0 are left out */
#define READ_MIRRORED 0x20U /* the tiles reach past the region, which is mirrored there */
#define READ_ALIKE 0x40U    /* every axis has the bins of the first */
#define READ_MASK 0x80U
#define READ_TILES 0x100U
#define READ_PADDED 0x200U     /* codes are the high bits of 16 */
#define READ_AHEAD 0x400U      /* the next round is loaded before this one is counted */
#define READ_SHALLOW 0x800U    /* a sample can be above the highest code */
#define READ_OWN_DEPTH 0x1000U /* the image's format has fewer bits than its type */
#define READ_CHROMA 0x2000U    /* a mix can round to more than the highest code */
#define READ_PLAIN                                                                                           \
    0x4000U /* one cell in memory, with no mask, weights or colour_params, and one known axis */
#define READ_LAYERS 0x8000U  /* the image's view is an array */
#define READ_GATHER 0x10000U /* its one channel is read in squares of four texels */
#define READ_UNROLLED_ROUND 0x20000U
#define READ_UNROLLED_CHANNELS 0x40000U
#define READ_HALVES_BY_BITS 0x80000U /* f16 is widened by integer operations */
#define READ_YCBCR 0x100000U         /* a pixel's components are Y', Cb and Cr */
#define READ_HLG 0x200000U        /* its colours' light is scaled by a power of their luminance: HLG's OOTF */
#define READ_METERED 0x400000U    /* it has a metering pattern and a pre-exposure */
#define READ_FLOAT_MASK 0x800000U /* the mask is an image of floats, or of unsigned integers */
#define READ_UINT_MASK 0x1000000U
#define READ_TRANSFORMED 0x2000000U /* light goes through the table's transform_params */
#define READ_ALPHA_FIRST 0x4000000U
#define READ_PACKED 0x8000000U /* a pixel is one word, of 10, 10, 10 and 2 bits */
#define READ_FLOAT_WINDOW                                                                                    \
    0x10000000U /* the colours are floats, or s16, and a window makes them codes of u16 */
#define READ_SIGNED_WINDOW 0x20000000U
#define READ_WINDOW (READ_FLOAT_WINDOW | READ_SIGNED_WINDOW)
#define READ_ROWS_APART 0x40000000U /* SPLIT workgroups take one row each of a mosaic's pattern */

#define MIX_BITS 15

#define BYTE_CODES 256

/* The weights are f32; or for integers, like the bias, fixed point with MIX_BITS after the point. */
struct mix_params {
    uint32_t weights[3];
    uint32_t bias;
};

/* From Y'CbCr to R'G'B', in fixed point with `shift` bits after the point. The terms wrap, and their sum fits
 * an int. */
struct ycbcr_params {
    uint32_t luma; /* its weight in every colour */
    uint32_t cr_in_red;
    uint32_t cb_in_green;
    uint32_t cr_in_green;
    uint32_t cb_in_blue;
    uint32_t biases[3];
    uint32_t shift;
    uint32_t max_code; /* of a colour. For light it has more bits than the samples. */
};

/* HLG's gain is tabulated by a luminance's bits as f32, less so many: 256 entries a stop, from 2^-32 to 1. */
#define HLG_DROPPED_BITS 15
#define HLG_DARKEST 0x2f800000U
#define HLG_BRIGHTEST 0x3f800000U
#define HLG_ENTRY(held_bits) (((held_bits)-HLG_DARKEST + (1U << (HLG_DROPPED_BITS - 1))) >> HLG_DROPPED_BITS)

/* A vkhist_transform, for components in their stored order. Each has a row: three weights, and an offset. */
struct transform_params {
    float rows[3][4];
    /* Light up to the knee is multiplied by the slope, and the rest takes sRGB's power. With no encoding the
     * knee is infinite: on an H100, a branch would cost 5%. */
    float knee;
    float slope;
};

#define SRGB_KNEE 0.0031308F
#define SRGB_SLOPE 12.92F

#define PACKED_COLOUR_BITS 10U
#define PACKED_ALPHA_BITS 2U

/* A sample's code is (x - origin) * scale, clamped and rounded. */
struct window_params {
    float origin;
    float scale;
};

#define WINDOW_MAX_CODE 65535U
/* A window's width is kept within these, so that its scale is a normal float. */
#define MIN_WINDOW_WIDTH 1e-24F
#define MAX_WINDOW_WIDTH 3.4e38F

/* The f16 nearest to a corrected code's f32, which has these bits. The first four are denormal. */
#define HALF_OF_CODE(code, bits) ((code) < 4 ? (code) << 8 : (((bits) + 0x1000U) >> 13) - (112U << 10))

struct colour_params {
    STRUCT mix_params mixes[MAX_AXES];
    uint32_t max_codes[4]; /* of each component */
    float units[4];        /* their reciprocals */
    uint32_t light_lut;    /* the table's entry that has the light of code 0 */
    uint32_t padding;      /* bits under a code, with READ_PADDED */
    /* A correction in a limited range takes this from each code. max_codes has the rest of the range. */
    uint32_t black;
    STRUCT ycbcr_params ycbcr;
    STRUCT mix_params hlg_luminance;
    uint32_t hlg_gains; /* entries from light_lut to the first */
};

#endif
