/* Statistics that merge. */
#pragma once

#include "vkhist.h"

void vkhist_stats_merge(vkhist_stats *total, const vkhist_stats *part);

/* The automatic range of an axis with these flags: see vkhist_auto_range. */
vkhist_range vkhist_stats_range(const vkhist_stats *stats, uint32_t flags);
