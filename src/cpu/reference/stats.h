/* Statistics on the CPU: two passes over each block, and the blocks merged. */
#pragma once

#include "vkhist.h"

/* Takes up to BLOCK_PIXELS values, and leaves out those that are not finite. It may overwrite them. */
void vkhist_stats_add(vkhist_stats *stats, double *values, size_t count);
