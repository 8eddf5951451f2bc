/* Cumulative counts, and quantiles. */
#pragma once

#include "vkhist.h"

/* The two may be one array. */
void vkhist_prefix_sum(const uint64_t *counts, uint32_t bins, uint64_t *cumulative);

/* The histogram's type and axis have been checked, and so have the fractions. */
vkhist_status vkhist_find_quantiles(const vkhist_histogram *histogram, const double *fractions,
                                    double *values, size_t count);
