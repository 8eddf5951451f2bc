/* All the results of a description, and how to compare them. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

struct inputs {
    const void *samples;
    const uint8_t *mask;
    const void *weights;
};

struct results {
    vkhist_info info;
    vkhist_arrays arrays;
    bool has_rounded_sums; /* of float weights: others need only be near them */
};

/* Filled with a pattern, so that what is not written shows. */
struct results new_results(const vkhist_context *context, const vkhist_desc *desc, struct inputs inputs);
void free_results(struct results *results);

/* By the blocking call. */
struct results results_of(vkhist_context *context, const vkhist_desc *desc, struct inputs inputs);

/* By the reference. It also fails unless the CPU backend agrees. */
struct results cpu_results(const vkhist_desc *desc, struct inputs inputs);

/* Counts, extremes, ranges and sums must be equal; moments, near. Frees `got`. */
void expect_results(struct results got, const struct results *expected, const char *how);

void expect_outside(vkhist_outside got, vkhist_outside expected, size_t histogram, const char *how);

/* Equal, both NaN, or within `tolerance`. */
void expect_near(double got, double expected, double tolerance, const char *what);
