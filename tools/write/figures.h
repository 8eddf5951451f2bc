/* The figures that are written for a bin (its count, sums of weights and running total), as text. */
#pragma once

#include "write/histograms.h"

struct number {
    char text[48];
    bool is_finite;
};

/* The shortest text that reads back as the same double. */
struct number number_text(double value);

enum figure {
    COUNT,
    SUMW,
    SUMW2,
    CUMULATIVE, /* of the weights, if there are any */
    FIGURES
};

extern const char *const figure_names[FIGURES];

bool has_figure(const struct histograms *result, enum figure figure);

/* The count and the sums of one bin, or of several together. */
struct tally {
    uint64_t count;
    vkhist_sums sums;
};

#define OUTSIDE_TALLIES 3
extern const char *const outside_names[OUTSIDE_TALLIES];

/* `counter` is a bin, or the number of bins plus an index into outside_names. */
struct tally tally_at(const struct histogram *histogram, uint32_t counter);

/* Adds the counts and the sums of weights, but not those of their squares. */
void tally_add(struct tally *total, struct tally part);

/* Integer weights are written whole. For CUMULATIVE, `tally` is that of all the bins so far. */
struct number figure_text(const struct histograms *result, const struct tally *tally, enum figure figure);

/* The shape of the counts, with commas between: images, tile rows and columns, channels, bins. */
struct shape {
    char text[100];
};
struct shape shape_of(const struct histograms *result);
