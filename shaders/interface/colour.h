/* How a whole pixel becomes the values that are counted. */
#ifndef VKHIST_INTERFACE_COLOUR_H
#define VKHIST_INTERFACE_COLOUR_H

#include "interface/common.h"

/* Where an axis takes its value from. Component i of the pixel is SOURCE_FIRST + i. */
#define SOURCE_FIRST 1
#define SOURCE_MIX 5 /* a weighted sum of R, G and B */
#define SOURCE_MAX 6

/* How pixels are read. */
#define READ_CODES 1U     /* texels are UNORM, and become their codes again */
#define READ_ENCODING 2U  /* the view has decoded their colours from sRGB, so encode them first */
#define READ_LINEAR 4U    /* codes become linear values from 0 to 1 */
#define READ_DECODING 8U  /* and the colours do so through the sRGB LUT */
#define READ_VISIBLE 16U  /* pixels whose alpha is 0 are left out */
#define READ_MIRRORED 32U /* the tiles reach past the region, which is mirrored there */
#define READ_ALIKE 64U    /* every axis has the bins of the first */
#define READ_MASK 128U
#define READ_TILES 256U
#define READ_PADDED 512U   /* codes are the high bits of 16 */
#define READ_AHEAD 1024U   /* the next round is loaded before this one is counted */
#define READ_SHALLOW 2048U /* a sample can be above the highest code */
#define READ_PLAIN                                                                                           \
    4096U /* one cell in memory, with no mask, weights or colour_params, and one known axis                  \
           */
#define READ_OWN_DEPTH 131072U     /* the image's format has fewer bits than its type */
#define READ_CHROMA 262144U        /* a mix can round to more than the highest code */
#define READ_LAYERS 8192U          /* the image's view is an array */
#define READ_GATHER 16384U         /* its one channel is read in squares of four texels */
#define READ_UNROLLED_ROUND 32768U /* the loop over a round is unrolled */
#define READ_UNROLLED_CHANNELS 65536U

#define MIX_BITS 15

#define BYTE_CODES 256

/* The weights are f32; or for integers, like the bias, fixed point with MIX_BITS after the point. */
struct mix_params {
    uint32_t weights[3];
    uint32_t bias;
};

struct colour_params {
    STRUCT mix_params mixes[MAX_AXES];
    uint32_t max_codes[4]; /* of each component */
    float units[4];        /* their reciprocals */
    uint32_t srgb_lut;     /* the table's entry that has the linear value of code 0 */
};

#endif
