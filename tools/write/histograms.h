/* The result of a run, and the writers that put it in each format. */
#pragma once

#include "read/source.h"
#include "write/file.h"

/* What a writer writes. A video's frames, and the files of --each, come one at a time: the first with the
 * opening, and none with the closing. */
enum section {
    SECTION_OPENING = 1,
    SECTION_BODY = 2,
    SECTION_CLOSING = 4,
    ALL_SECTIONS = 7
};

/* A cell is one tile of one image. */
struct histograms {
    const struct options *options;
    const char *device;
    vkhist_strategy strategy;
    vkhist_weights weights;
    uint32_t channels;
    /* For each channel. */
    char (*names)[MAX_NAME_SIZE];
    vkhist_axis *axes;
    vkhist_type *types; /* that hold its values in every file */
    bool has_floats;
    bool own_axes;  /* the channels do not share their bins; there are then four at most */
    bool automatic; /* some channel's range came from its samples */
    unsigned sections;
    const char *file;   /* with --each */
    bool follows;       /* other histograms have been written before these */
    size_t first_image; /* the number of the first cell's */
    size_t cells;
    size_t count; /* of histograms */
    uint32_t bins;
    vkhist_arrays arrays;
    bool may_be_missing;
    uint64_t *missing; /* for each histogram: the samples that were left out as nodata */
    double *edges[VKHIST_MAX_CHANNELS];
    bool has_moved_edges[VKHIST_MAX_CHANNELS]; /* they are no longer quite those of the axis */
    double *quantiles;                         /* by cell, channel and fraction */
};

/* Each reports its own failure. Allocate once the axes are known; finishing finds the edges that are written.
 */
bool histograms_begin(struct histograms *result, uint32_t channels, size_t cells);
bool histograms_allocate(struct histograms *result);
bool histograms_find_edges(struct histograms *result, uint32_t channel);
bool histograms_finish(struct histograms *result);
void histograms_clear(const struct histograms *result);
void histograms_free(struct histograms *result);

/* The axis by which the library counts a channel. */
vkhist_axis counted_axis(const struct histograms *result, uint32_t channel);

size_t histogram_index(const struct histograms *result, size_t cell, uint32_t channel);

/* Sets the results of `arrays` to those from one cell and channel on. */
void histograms_point_at(const struct histograms *result, size_t cell, uint32_t channel,
                         vkhist_arrays *arrays);

struct histogram {
    size_t cell;
    uint32_t channel; /* 0 if it is joint */
    uint32_t bins;
    const uint64_t *counts;
    const vkhist_sums *sums; /* NULL without weights */
    const vkhist_outside *outside;
    const vkhist_outside_sums *outside_sums;
    uint64_t missing;
};

struct histogram histogram_at(const struct histograms *result, size_t index);

static inline bool is_joint(const struct histograms *result)
{
    return result->options->flags & VKHIST_JOINT;
}

/* The channels in one histogram. */
static inline uint32_t dimensions_of(const struct histograms *result)
{
    return is_joint(result) ? result->channels : 1;
}

static inline uint32_t distinct_axes(const struct histograms *result)
{
    return result->own_axes ? result->channels : 1;
}

static inline const double *edges_of(const struct histograms *result, uint32_t channel)
{
    return result->edges[result->own_axes ? channel : 0];
}

/* What a chart shows: the sum of the weights, or else the count. */
static inline double height_of(const struct histogram *histogram, uint32_t bin)
{
    return histogram->sums ? histogram->sums[bin].sumw : (double)histogram->counts[bin];
}

/* The bin of one channel that a joint bin lies in. */
uint32_t bin_along(const struct histograms *result, uint32_t channel, uint32_t joint_bin);

struct place {
    size_t image, column, row;
};
struct place place_of(const struct histograms *result, size_t cell);

/* The statistics, in the order of their names. A figure that has no samples is NaN. */
#define STATS_FIGURES 5
extern const char *const stats_names[STATS_FIGURES];
double stats_figure(const struct histograms *result, size_t cell, uint32_t channel, size_t figure);
double quantile_of(const struct histograms *result, size_t cell, uint32_t channel, size_t fraction);

/* The outside counts of all the histograms together. */
vkhist_outside total_outside(const struct histograms *result);

/* Their content is a struct histograms. */
writer write_text, write_csv, write_json, write_npy, write_svg;
