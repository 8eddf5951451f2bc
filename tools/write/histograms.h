/* The result of a run, and the writers that put it in each format. */
#ifndef TOOLS_WRITE_HISTOGRAMS_H
#define TOOLS_WRITE_HISTOGRAMS_H

#include "options.h"

#include <stdio.h>

struct histograms {
    const char *device;
    vkhist_strategy strategy;
    uint32_t channels;
    const char *const *names;
    uint32_t bins;
    double lo, hi;
    uint64_t *counts;
    vkhist_outside outside[VKHIST_MAX_CHANNELS];
};

/* The shortest text that reads back as the same double. */
struct number {
    char text[32];
};
struct number number_text(double value);

/* The lower edge of `bin`, or the top edge for `bins`, rounded to a double. */
double edge_at(const struct histograms *result, uint32_t bin);

/* The sum of `length` bins from `first` on, or of as many as there are. */
uint64_t sum_of_bins(const struct histograms *result, uint32_t channel, uint32_t first, uint32_t length);

/* The fewest neighbouring bins to merge, so that at most `most` groups are left. */
uint32_t bins_to_merge(const struct histograms *result, uint32_t most);

/* The largest sum of such a group. */
uint64_t tallest_group(const struct histograms *result, uint32_t channel, uint32_t merged);

bool any_outside(const struct histograms *result);

struct colour {
    const char *terminal, *svg;
};
struct colour channel_colour(const struct histograms *result, uint32_t channel);

/* The caller checks the stream for errors. */
typedef void writer(FILE *to, const struct histograms *result, const struct options *options);
writer write_text, write_csv, write_json, write_npy, write_svg;

#endif
