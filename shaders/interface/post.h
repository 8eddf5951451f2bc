/* The post-processing kernels, which work on finished histograms. */
#ifndef VKHIST_INTERFACE_POST_H
#define VKHIST_INTERFACE_POST_H

#include "interface/load.h"

/* The most invocations that scan a histogram. A meter has one for each of its usual 384 bins and the counters
 * after them. Their scans fit in the least shared memory that Vulkan allows. */
#define MAX_SCAN_SIZE 256
#define MAX_METER_SIZE 416

#define QUANTILE_WORDS 2

/* What a quantile must know of an axis. */
#define EDGES_WHOLE 1U /* the samples are integers */
#define EDGES_AUTOMATIC 2U
#define EDGES_LOG 4U

#define CLIP_BITS 31

/* Match takes a histogram's contrast as the mean distance of so many evenly spaced quantiles from the median.
 */
#define CONTRAST_QUANTILES 256

/* A vkhist_correction, set at record time. */
struct correction_params {
    uint32_t shadows; /* with 32 bits after the point */
    uint32_t highlights;
    /* For CLAHE. */
    uint32_t clip;   /* the most in a bin, as a share of the tile's count, with CLIP_BITS after the point */
    uint32_t ample;  /* a tile's counts are multiplied by as much as keeps their sum within this */
    uint32_t white;  /* the highest level in a LUT */
    float window[2]; /* its ends, unless they are automatic */
};

/* The words that follow a LUT's entries. Match has the gain of the chroma there: its numerator, and above 16
 * bits its denominator; 0 for none. A window has its window_params. */
#define LUT_GAIN 0
#define LUT_WINDOW 1

struct windowing_params {
    float ends[2];
    uint32_t colours; /* whose extremes take the place of those; or 0 */
    uint32_t luts;    /* words from the offset of BINDING_COUNTS */
    uint32_t items;   /* their number */
};

/* For cumulative counts, quantiles, Otsu's threshold and the corrections' LUTs. */
struct post_params {
    uint32_t histograms; /* or LUTs */
    uint32_t fractions;
    uint32_t axis_flags; /* a byte of EDGES_ flags for each axis */
    uint32_t source;     /* words from the offset of BINDING_SAMPLES to the counts that are cumulated */
    /* Words from the offset of BINDING_COUNTS to the arrays of struct layout. */
    uint32_t ranges;
    uint32_t cumulative;
    uint32_t quantiles;
    uint32_t otsu;
    uint32_t luts;
    uint32_t target;
    STRUCT correction_params correction;
};

/* log2 of the middle grey that an exposure aims at, and the most stops that its scale can have. */
#define MIDDLE_GREY_STOPS (-2.4739312F)
#define MAX_SCALE_STOPS 126.0F
/* The bits of the least and the greatest scale, as f32. */
#define MIN_SCALE_BITS 0x00800000U
#define MAX_SCALE_BITS 0x7e800000U

/* A point of a compensation curve is a word: its stops, and above 16 bits its compensation. Both are in steps
 * from CURVE_ZERO. */
#define CURVE_POINTS 8
#define CURVE_STEPS_A_STOP 256.0F
#define CURVE_ZERO 32768.0F

/* A vkhist_metering, set at record time. */
struct metering_params {
    float low;
    float high;
    float darkest;
    float brightest;
    float compensation;
    float brighten; /* the share of the way that this frame covers; with a transition, its stops */
    float darken;
    float transition;
    float pre_exposure; /* negative for the last scale */
    uint32_t reset;
    uint32_t curve_points;
    uint32_t curve[CURVE_POINTS];
};

struct exposure_params {
    /* Words from the offsets of BINDING_COUNTS, BINDING_SAMPLES and BINDING_OUTPUT. */
    uint32_t sums;
    uint32_t tally;
    uint32_t exposure;
    uint32_t gain;    /* its place in the results */
    float first_stop; /* at the middle of bin 0 */
    float bin_stops;
    STRUCT metering_params metering;
};

/* How LUTs are applied. */
#define APPLY_BLENDED 1U       /* a pixel blends the LUTs of the four tiles around it */
#define APPLY_GREY 2U          /* its colour is dropped */
#define APPLY_WIDENED 4U       /* the output image has more bits than the input */
#define APPLY_INTERPOLATED 8U  /* a LUT has BYTE_CODES entries of 16 bits, and codes lie between them */
#define APPLY_POOLED 16U       /* R, G and B each go through the LUT */
#define APPLY_CONTRAST 32U     /* the chroma has the LUT's gain */
#define APPLY_LIMITED 64U      /* the LUT starts at colour_params.black */
#define APPLY_PER_CHANNEL 128U /* with APPLY_POOLED: each has a LUT of its own */
#define APPLY_HALVES 256U      /* the output is f16 */

/* Pixels that fill whole words. An invocation corrects so many, in each of LOAD_PIXELS rows. */
#define WHOLE_PIXELS(pixel_size) ((pixel_size) % 4 == 0 ? 1U : (pixel_size) % 2 == 0 ? 2U : 4U)

/* A colour that is brightened keeps its saturation. This is added to both lumas in its gain, or the noise of
 * a black pixel would become a vivid colour. */
#define NOISE_FLOOR(max_code) ((max_code) / 16 + 1)

struct apply_params {
    uint32_t luts;        /* words from the offset of BINDING_COUNTS */
    uint32_t image_luts;  /* words from one image's to the next's; 0 if they share them */
    uint32_t plane_pitch; /* bytes from one channel to the next, where those are planar */
    /* The planes are for buffers, and the texels for images. */
    STRUCT plane_params samples;
    STRUCT plane_params corrected;
    STRUCT texel_params texels;
    uint32_t width; /* of the region */
    uint32_t height;
    uint32_t items;
    uint32_t columns; /* of tiles */
    uint32_t rows;
    float tiles_across; /* for each pixel */
    float tiles_down;
    float level_scale; /* from 16 bits to a code */
};

#endif
