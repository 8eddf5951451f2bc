/* Checks a whole description, and splits it into what is counted and where that lies. */
#pragma once

#include "desc/geometry.h"

/* Leaves desc.strategy unchecked: the strategies are the policy's. */
vkhist_status vkhist_desc_check(const vkhist_desc *given, struct problem *problem, struct geometry *geometry);

/* Drops the histograms and their weights, and asks for the statistics. */
void vkhist_keep_only_stats(struct problem *problem, struct geometry *geometry);

/* The same for the extremes alone. The tiles share a range, and each one's statistics would take far more
 * memory than its counts, so it leaves one for each image. */
void vkhist_keep_only_extremes(struct problem *problem, struct geometry *geometry);
