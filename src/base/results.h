/* The caller's result arrays. */
#ifndef VKHIST_BASE_RESULTS_H
#define VKHIST_BASE_RESULTS_H

#include "vkhist.h"

#include <string.h>

/* Readies the arrays to be added to. Call it once nothing can fail any more. */
static inline void begin_results(const vkhist_arrays *arrays, uint32_t channels, uint32_t bins)
{
    if (arrays->flags & VKHIST_ACCUMULATE)
        return;
    memset(arrays->counts, 0, sizeof *arrays->counts * channels * bins);
    memset(arrays->outside, 0, sizeof *arrays->outside * channels);
}

#endif
