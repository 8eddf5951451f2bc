#include "common/results.h"

#include <stdlib.h>

bool results_allocate(vkhist_arrays *arrays, const vkhist_info *info, vkhist_weights weights)
{
    const size_t histograms = (size_t)info->histograms;
    const size_t weighted = weights ? histograms : 0;
    arrays->struct_size = sizeof *arrays;
    arrays->counts_size = histograms * info->bins * sizeof *arrays->counts;
    arrays->outside_size = histograms * sizeof *arrays->outside;
    arrays->sums_size = weighted * info->bins * sizeof *arrays->sums;
    arrays->outside_sums_size = weighted * sizeof *arrays->outside_sums;
    arrays->stats_size = (size_t)info->stats * sizeof *arrays->stats;
    /* A byte more, since calloc may give NULL for none. */
    arrays->counts = calloc(arrays->counts_size + 1, 1);
    arrays->outside = calloc(arrays->outside_size + 1, 1);
    arrays->sums = calloc(arrays->sums_size + 1, 1);
    arrays->outside_sums = calloc(arrays->outside_sums_size + 1, 1);
    arrays->stats = calloc(arrays->stats_size + 1, 1);
    return arrays->counts && arrays->outside && arrays->sums && arrays->outside_sums && arrays->stats;
}

void results_free(const vkhist_arrays *arrays)
{
    free(arrays->counts);
    free(arrays->outside);
    free(arrays->sums);
    free(arrays->outside_sums);
    free(arrays->stats);
}
