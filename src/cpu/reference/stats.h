/* Statistics on the CPU: two passes over each block, and the blocks merged. */
#pragma once

#include "vkhist.h"

/* Starts zeroed. The mean is kept as a distance from the pivot, so that merging loses none of a small spread.
 */
struct running_stats {
    double pivot;
    vkhist_stats stats;
};

/* Takes up to BLOCK_PIXELS values, and leaves out those that are not finite. It may overwrite them. */
void vkhist_running_stats_add(struct running_stats *running, double *values, size_t count);

vkhist_stats vkhist_running_stats_result(const struct running_stats *running);
