/* Checks a whole description, and splits it into what is counted and where that lies. */
#pragma once

#include "desc/geometry.h"

/* Leaves desc.strategy unchecked: the strategies are the policy's. */
vkhist_status vkhist_desc_check(const vkhist_desc *given, struct problem *problem, struct geometry *geometry);

/* Drops the histograms and their weights, and asks for the statistics. */
void vkhist_keep_only_stats(struct problem *problem, struct geometry *geometry);
