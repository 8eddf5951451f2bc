/* Quantiles from a histogram. */
#ifndef VKHIST_RESULTS_QUANTILES_H
#define VKHIST_RESULTS_QUANTILES_H

#include "vkhist.h"

/* The histogram's type and axis have been checked, and so have the fractions. */
vkhist_status vkhist_find_quantiles(const vkhist_histogram *histogram, const double *fractions,
                                    double *values, size_t count);

#endif
