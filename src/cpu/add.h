/* Adds blocks of pixels to a worker's counters, by the loop that suits the problem. */
#pragma once

#include "cpu/counters.h"

/* The first argument is the counters. */
void vkhist_counters_add(void *counters, const struct block *block);

/* Moves all the counts to each table's first stripe. */
void vkhist_counters_collapse(const struct counters *counters);
