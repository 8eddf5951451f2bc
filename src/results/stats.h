/* Statistics that merge. */
#ifndef VKHIST_RESULTS_STATS_H
#define VKHIST_RESULTS_STATS_H

#include "vkhist.h"

void vkhist_stats_merge(vkhist_stats *total, const vkhist_stats *part);

#endif
