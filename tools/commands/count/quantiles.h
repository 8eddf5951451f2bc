/* Exact quantiles, with no sorting. Each lies in a known interval of its type's values. A pass over the
 * samples counts them in bins that split those intervals, and the bin that reaches the fraction is the next
 * interval. Whatever returns a bool reports its own failure. */
#pragma once

#include "write/histograms.h"

/* A type's finite values are numbered in their order, from 0. */
struct interval {
    uint64_t first, last;
};

struct quantiles {
    struct histograms *result;
    size_t fractions;
    struct rank {
        double fraction;
        size_t index;
    } * ranks;                  /* the fractions, rising */
    struct interval *intervals; /* by cell, channel and rank */
    uint64_t most_parts;
    bool is_refining; /* some interval has more than one value */

    /* Of the pass at hand. */
    uint32_t parts, most_bins; /* of an interval, and of a histogram */
    double *heights;           /* by cell, channel and bin: the count, or the sum of the weights */
    /* Of one histogram. */
    uint64_t *starts;
    double *edges;
    uint64_t *counts;
    vkhist_sums *sums;
};

/* `most_parts` limits a pass's bins where the samples come so few at a time that more would cost more than
 * they do. */
bool quantiles_begin(struct quantiles *quantiles, struct histograms *result, uint64_t most_parts);
void quantiles_free(struct quantiles *quantiles);

/* Whether a pass can follow the one at hand. */
bool quantiles_need_more_passes(const struct quantiles *quantiles);

bool quantiles_refine_channel(const struct quantiles *quantiles, uint32_t channel);

/* Adds some samples of one cell and channel. `desc` has no bins yet, and `arrays` only inputs. */
vkhist_status quantiles_add(const struct quantiles *quantiles, size_t cell, uint32_t channel,
                            vkhist_context *context, vkhist_desc desc, vkhist_arrays arrays);

bool quantiles_end_pass(struct quantiles *quantiles);

/* Once the counts are whole and nothing is left to refine: gives the result its quantiles. */
bool quantiles_finish(const struct quantiles *quantiles);
