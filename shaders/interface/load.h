/* Where a dispatch finds its piece of the input. src/record/placement.c sets all of it. */
#ifndef VKHIST_INTERFACE_LOAD_H
#define VKHIST_INTERFACE_LOAD_H

#include "interface/common.h"

/* Pixels that an invocation takes at a time. */
#define LOAD_PIXELS 4

/* What a view of an image gives a shader. */
#define NO_TEXELS 0
#define FLOAT_TEXELS 1
#define UINT_TEXELS 2
#define SINT_TEXELS 3

/* A bundle is the fewest pixels that fill whole vectors. A round of loads has up to ROUND_VECTORS from each
 * plane, and a bundle up to one vector of weights. */
#define BUNDLE_VECTORS(pixel_size) ((pixel_size) % 3 == 0 ? 3U : 1U)
#define PIXELS_IN_BUNDLE(pixel_size) (VECTOR_SIZE * BUNDLE_VECTORS(pixel_size) / (pixel_size))
#define ROUND_VECTORS 4
#define MAX_PATCH_FOURS 4

/* So many invocations read a patch, PATCH_WIDTH of them side by side. On an H100, 16 and 32 are 1% and 3%
 * slower. */
#define PATCH_INVOCATIONS 32
#define PATCH_WIDTH 8

/* A number to divide by, and floor((2^32 - 1) / value). The host gives that, since NVIDIA's compiler would
 * move the division into a kernel's loop. */
struct divisor_params {
    uint32_t value;
    uint32_t reciprocal;
};

/* Every cell of a dispatch is cut into patches as the largest is. */
struct patch_params {
    uint32_t shape; /* bits 0 to 15: the patches across; 16 to 23: log2 of the invocations across one; above:
                       the tiles in a strip */
    uint32_t reciprocal; /* of the patches across, as in divisor_params */
    uint32_t count;
};

/* The samples, the mask or the weights in a buffer. In bytes. */
struct plane_params {
    uint32_t start; /* from the descriptor's offset to the piece's first pixel */
    uint32_t pitch;
    uint32_t image_pitch;
};

/* How a video frame's chroma is stored. */
#define CHROMA_NEUTRAL 1U /* it is not */
#define CHROMA_PAIRS 2U
#define CHROMA_PLANES 4U
#define CHROMA_HALF_WIDTH 8U
#define CHROMA_HALF_HEIGHT 16U

/* The chroma of a buffer, or the further channels of a planar one, which is always one piece. In bytes. */
struct chroma_params {
    uint32_t starts[3]; /* from the region's first luma to its Cb and Cr, modulo 2^32 */
    uint32_t pitch;
    uint32_t image_pitch;
    uint32_t phases[2]; /* 1 across, or down, if that pixel is the second of those that share them */
};

#define MAX_MOSAIC 6

/* A pixel is metered if it is within radius * dither of the centre. The dither has 16 bits after the point,
 * and is evenly spread in any small area: it is the R2 sequence of Roberts. */
struct pattern_params {
    uint32_t centre; /* a pixel's x in the region, and above 16 bits its y */
    uint32_t radius; /* and above 16 bits, ones to set in the dither. 0 if all pixels are metered. */
};
#define MAX_PATTERN_SIZE 32768
#define PATTERN_DITHER(x, y) (((x)*0xc13fa9a9U + (y)*0x91e10da5U) >> 16)
#define PATTERN_REACH(pattern, x, y)                                                                         \
    ((((pattern).radius & 0xffffU) * (PATTERN_DITHER(x, y) | (pattern).radius >> 16) + 0x8000U) >> 16)

/* What undoes a pre-exposure. Unless that is a power of two, storing has rounded the pixels, by up to 2^-10
 * in f16. A flat scene on a bin's edge would then change sides from frame to frame, so all are raised by as
 * much. */
#define UNSCALE(scale, bits) (((bits) << 9 == 0 ? 1.0F : 1.0009765625F) / (scale))

/* A word for that in the push constants: 0 for none; the f32; or this, with the word of the descriptor at
 * BINDING_OUTPUT that has the scale. */
#define UNSCALE_FROM_BUFFER 0x80000000U

/* Pixel (x, y) of image i is texel (x * step + left, y * step + top) of layer i + first_layer. */
struct texel_params {
    uint32_t left;
    uint32_t top;
    uint32_t step;
    uint32_t level;
    uint32_t first_layer;
    /* That weights are stretched over: the level's width, and above 16 bits its height. With MODE_REGION, the
     * region's. */
    uint32_t size;
};

/* A piece is one rectangle of some images. Each cell that it touches, or each strip of cells, has a row of
 * workgroups. */
struct piece_params {
    uint32_t x; /* in the region */
    uint32_t y;
    uint32_t first_image;
    uint32_t rows; /* of workgroups */
    /* The size of the area that the tiles divide, over their number. Dividing here spares every invocation
     * that. */
    uint32_t tile_width;
    uint32_t tile_height;
    /* Each has a number across, and above 16 bits one down. */
    uint32_t remainders; /* of those two divisions */
    uint32_t first_tile; /* that the piece touches */
    uint32_t last_tile;
    uint32_t corner_tile; /* the last of the whole region */
};

#endif
