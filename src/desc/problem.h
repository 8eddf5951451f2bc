/* A description, checked and with its defaults filled in. */
#ifndef VKHIST_DESC_PROBLEM_H
#define VKHIST_DESC_PROBLEM_H

#include "base/numbers.h"
#include "desc/axis.h"
#include "desc/image.h"
#include "desc/view.h"

struct colour {
    bool whole;       /* a pixel is read whole, and its values are taken from that; else each is read apart */
    uint32_t sources; /* a SOURCE_ for each axis */
    uint32_t reading; /* READ_ flags */
    struct colour_params params;
};

/* A cell is one tile of one image. */
struct problem {
    struct type type;   /* of the values that are counted */
    struct type stored; /* of the input's samples */
    struct type weights;
    uint32_t flags;    /* those of a description alone; VKHIST_STATS_ONLY brings VKHIST_STATS */
    uint32_t channels; /* in a pixel */
    uint32_t axes;     /* channels that are counted */
    uint32_t select[MAX_AXES];
    vkhist_axis axis[MAX_AXES];
    bool shares_axis;    /* all are one */
    uint32_t histograms; /* in a cell */
    uint32_t bins;       /* in a histogram */
    uint32_t tiles[2];   /* ACROSS and DOWN */
    uint64_t cells;
    struct view view;
    uint64_t extent[2]; /* of all the tiles: the view's size, unless CLAHE extends it */
    struct colour colour;
    struct image image;
    vkhist_operation operation;
    uint32_t fraction_count;
    const double *fractions;
    vkhist_strategy strategy;
    uint32_t max_scratch_size;
};

vkhist_status vkhist_problem_check(const vkhist_desc *given, struct problem *problem);

/* Drops the histograms, and asks for the statistics. */
struct problem vkhist_problem_for_stats(struct problem problem);

bool vkhist_has_automatic_range(const struct problem *problem);

/* Where tile `index` starts, or the last ends. */
uint64_t vkhist_tile_start(const struct problem *problem, enum dimension d, uint64_t index);

/* The pixels of the largest cell. */
uint64_t vkhist_cell_pixels(const struct problem *problem);

static inline bool is_weighted(const struct problem *problem)
{
    return problem->weights.size != 0;
}

static inline bool reads_image(const struct problem *problem)
{
    return problem->image.format.texels != NO_TEXELS;
}

static inline bool has_alpha(const struct problem *problem)
{
    return problem->channels == 4 || (problem->channels == 2 && !reads_image(problem));
}

static inline bool corrects(const struct problem *problem)
{
    return problem->operation >= VKHIST_EQUALIZE;
}

static inline bool has_tiles(const struct problem *problem)
{
    return problem->tiles[ACROSS] != 1 || problem->tiles[DOWN] != 1 || problem->operation == VKHIST_CLAHE;
}

/* Otherwise a pixel's place does not matter, and rows may be joined. */
static inline bool keeps_rows(const struct problem *problem)
{
    return has_tiles(problem) || reads_image(problem) || corrects(problem);
}

/* Of the largest tile. */
static inline uint64_t tile_size(const struct problem *problem, enum dimension d)
{
    return divide_up(problem->extent[d], problem->tiles[d]);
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

/* That a cell adds to its histograms, at most. */
static inline uint64_t sample_count(const struct problem *problem)
{
    return vkhist_cell_pixels(problem) * problem->histograms;
}

#endif
