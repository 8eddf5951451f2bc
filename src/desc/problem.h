/* What is counted: a description, checked and with its defaults filled in. geometry.h has where it lies. */
#pragma once

#include "desc/axis.h"
#include "desc/formats.h"
#include "desc/view.h"
#include "interface/colour.h"
#include "interface/load.h"
#include "interface/scope.h"

#include <math.h>

/* A row of the table in operation.c. */
struct operation {
    const char *blocking_call, *recording_call; /* that serve it, for messages */
    vkhist_operation id;
    uint32_t implied_flags;
    const char *lut_kernel; /* NULL unless it is a correction */
    bool blends_tiles;      /* it has a LUT for each tile, and the tiles are mirrored outwards to one size */
    bool has_target;        /* it reads the counts of a target */
    bool pools_colours;     /* it counts R, G and B, and puts each through the LUT */
    bool drops_colour;
    uint32_t scope; /* the SCOPE_ that it draws, or 0 */
};

struct colour {
    bool whole; /* a pixel's values depend on more than one stored sample each, or on these parameters */
    uint32_t chroma_axes; /* a bit for each that counts Cb or Cr */
    bool is_shallow;      /* desc.bits is under the type's, so a sample can pass the highest code */
    uint32_t sources;     /* a SOURCE_ for each axis, a byte each */
    uint32_t reading;     /* READ_ flags */
    struct colour_params params;
};

/* A colour filter array. */
struct mosaic {
    uint32_t size[2]; /* ACROSS and DOWN; 0 if there is none */
    uint8_t colours[MAX_MOSAIC][MAX_MOSAIC];
};

/* What makes the samples of a correction codes of u16. */
struct window {
    struct type type; /* of those samples; its size is 0 if they are codes already */
    bool is_automatic;
    /* As for the transform, nothing that is built depends on these. */
    float ends[2];
    struct window_params params; /* only on the CPU, once they are known */
};

/* A cell is one tile of one image, and has its own histograms. */
struct problem {
    struct type type;   /* of the values that are counted */
    struct type stored; /* of the input's samples, once they are unpacked and through any window */
    struct type weights;
    struct format format; /* of a VkImage; all zero for samples in memory */
    bool layered;         /* that image's view is an array */
    bool is_scaled_down;  /* it is read with a step, or from a later mip level */
    uint32_t mask_texels; /* as format.texels, of a mask that is an image */
    bool is_video;
    uint32_t chroma; /* of that: CHROMA_ flags */
    vkhist_layout layout;
    struct mosaic mosaic;
    struct window window;
    uint32_t flags;    /* the description's, less those of an axis */
    uint32_t channels; /* in a pixel */
    uint32_t axes;     /* channels that are counted */
    uint32_t select[MAX_AXES];
    vkhist_axis axis[MAX_AXES];
    bool shares_axis;    /* every channel has the first one's bins, and a histogram of its own */
    bool repeats_axis;   /* or they are joint, and still have the same bins */
    uint32_t histograms; /* in a cell */
    uint32_t bins;       /* in a histogram */
    uint32_t tiles[2];   /* ACROSS and DOWN */
    uint64_t cells;
    struct colour colour;
    /* It may change from call to call, so nothing that is built for a problem depends on it. */
    struct transform_params transform;
    const struct operation *operation;
    struct scope_params scope; /* but for what is set at record time */
    uint32_t fraction_count;
    const double *fractions;
    vkhist_strategy strategy;
    uint32_t max_scratch_size;
    bool is_planned;  /* for the app's own recordings, and not a blocking call */
    bool finds_range; /* of its statistics, only the extremes are used */
};

static inline bool has_automatic_range(const struct problem *problem)
{
    for (uint32_t i = 0; i < problem->axes; i++) {
        if (is_automatic(&problem->axis[i]))
            return true;
    }
    return false;
}

/* Whether the samples' extremes must be found. */
static inline bool reduces(const struct problem *problem)
{
    return has_automatic_range(problem) || problem->flags & VKHIST_STATS;
}

static inline bool is_weighted(const struct problem *problem)
{
    return problem->weights.size != 0;
}

static inline bool has_small_weights(const struct problem *problem)
{
    return is_weighted(problem) && problem->weights.size <= 2;
}

static inline bool is_joint(const struct problem *problem)
{
    return problem->flags & VKHIST_JOINT && problem->axes > 1;
}

static inline bool reads_image(const struct problem *problem)
{
    return problem->format.texels != NO_TEXELS;
}

static inline bool has_alpha(const struct problem *problem)
{
    return problem->channels == 4 || (problem->channels == 2 && !reads_image(problem));
}

/* The channels that are R, G and B, or grey. */
static inline uint32_t colour_count(const struct problem *problem)
{
    return problem->channels < 3 ? 1 : 3;
}

static inline bool only_counts(const struct problem *problem)
{
    return problem->operation->id == VKHIST_COUNT_ONLY;
}

static inline bool meters(const struct problem *problem)
{
    return problem->operation->id == VKHIST_EXPOSURE;
}

static inline bool corrects(const struct problem *problem)
{
    return problem->operation->lut_kernel != NULL;
}

static inline bool draws(const struct problem *problem)
{
    return problem->operation->scope != 0;
}

/* A correction's, for each cell. */
static inline uint32_t cell_luts(const struct problem *problem)
{
    return problem->flags & VKHIST_PER_CHANNEL ? 3 : 1;
}

static inline uint64_t image_luts(const struct problem *problem)
{
    return (uint64_t)problem->tiles[ACROSS] * problem->tiles[DOWN] * cell_luts(problem);
}

/* Whether R, G and B each go through a LUT, and not the luma. */
static inline bool looks_up_colours(const struct problem *problem)
{
    return problem->operation->pools_colours || problem->flags & VKHIST_PER_CHANNEL;
}

/* Whether the chroma has a gain that goes with the LUT. */
static inline bool scales_chroma(const struct problem *problem)
{
    return problem->operation->has_target && problem->channels >= 3 && !looks_up_colours(problem);
}

static inline uint32_t source_of(const struct problem *problem, uint32_t axis)
{
    return problem->colour.sources >> 8 * axis & 0xff;
}

/* Whether the axis counts a value made from R, G and B, and not one stored sample. */
static inline bool is_derived(const struct problem *problem, uint32_t axis)
{
    return source_of(problem, axis) >= SOURCE_MIX;
}

static inline uint32_t max_code_of(const struct problem *problem)
{
    return problem->colour.params.max_codes[0];
}

/* The bits that a code has. */
static inline uint32_t depth_of(uint32_t max_code)
{
    return (uint32_t)ilogb(max_code + 1);
}

/* Whether a correction's LUTs have fewer entries than there are codes. */
static inline bool interpolates(const struct problem *problem)
{
    return problem->bins <= max_code_of(problem);
}

/* Whether a recording may add to 32-bit counts, which must then not wrap. */
static inline bool can_saturate(const struct problem *problem)
{
    return problem->is_planned && only_counts(problem) && problem->histograms != 0 &&
           !(problem->flags & VKHIST_COUNTS_64) && !has_automatic_range(problem);
}

static inline bool has_tiles(const struct problem *problem)
{
    return problem->tiles[ACROSS] != 1 || problem->tiles[DOWN] != 1 || problem->operation->blends_tiles;
}

/* Whether a video frame's pixels are read with their chroma. Where only the luma matters, they are grey. */
static inline bool reads_ycbcr(const struct problem *problem)
{
    return problem->colour.reading & READ_YCBCR;
}

/* The planes of chroma that are read. */
static inline uint32_t chroma_planes(const struct problem *problem)
{
    return !reads_ycbcr(problem) || problem->chroma == CHROMA_NEUTRAL ? 0
           : problem->chroma & CHROMA_PAIRS                           ? 1
                                                                      : 2;
}

/* Whether the channels are Y', Cb and Cr, and not the light of R, G and B. */
static inline bool counts_ycbcr(const struct problem *problem)
{
    return problem->is_video && !is_float(problem->type);
}

static inline bool is_planar(const struct problem *problem)
{
    return problem->layout == VKHIST_PLANAR;
}

static inline bool is_mosaic(const struct problem *problem)
{
    return problem->mosaic.size[ACROSS] != 0;
}

static inline bool has_window(const struct problem *problem)
{
    return problem->window.type.size != 0;
}

/* That of the samples as they lie in memory, or as an image gives them. */
static inline struct type input_type(const struct problem *problem)
{
    return has_window(problem) ? problem->window.type : problem->stored;
}

/* Whether a kernel finds the channels in planes. A blocking call packs whole pixels for it. */
static inline bool loads_planes(const struct problem *problem)
{
    return (reads_ycbcr(problem) || is_planar(problem)) && problem->is_planned;
}

/* Whether the light of one colour depends on the other samples of its pixel. */
static inline bool decodes_whole_pixels(const struct problem *problem)
{
    return problem->colour.reading & READ_DECODING && problem->colour.reading & (READ_YCBCR | READ_HLG);
}

static inline bool transforms(const struct problem *problem)
{
    return problem->colour.reading & READ_TRANSFORMED;
}

/* Otherwise a pixel's place does not matter, and rows may be joined. */
static inline bool keeps_rows(const struct problem *problem)
{
    return has_tiles(problem) || reads_image(problem) || corrects(problem) || is_planar(problem) ||
           is_mosaic(problem) || problem->colour.reading & (READ_YCBCR | READ_METERED);
}

/* Bytes in a plain pixel: one whose stored samples lie side by side, with alpha last. */
static inline uint32_t pixel_size(const struct problem *problem)
{
    return problem->stored.size * problem->channels;
}

/* Those that a pixel's samples take in memory, in all. */
static inline uint32_t input_size(const struct problem *problem)
{
    return problem->layout == VKHIST_RGB10_A2 ? WORD_SIZE : input_type(problem).size * problem->channels;
}

/* Those that a kernel finds together. */
static inline uint32_t loaded_size(const struct problem *problem)
{
    return loads_planes(problem) ? input_type(problem).size : input_size(problem);
}

/* Of a whole pixel with its mask and its weight, as a blocking call sends it. */
static inline uint32_t staged_pixel_size(const struct problem *problem, const struct view *view)
{
    return input_pixel_size(view) - pixel_size_in(view, SAMPLES) + input_size(problem);
}

static inline uint64_t histogram_count(const struct problem *problem)
{
    return problem->cells * problem->histograms;
}

static inline uint64_t stats_count(const struct problem *problem)
{
    return problem->flags & VKHIST_STATS ? problem->cells * problem->axes : 0;
}

/* In a histogram: the bins, then those for samples outside. */
static inline uint32_t counter_count(const struct problem *problem)
{
    return problem->bins + OUTSIDE_COUNTERS;
}
