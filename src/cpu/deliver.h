/* Adds a worker's counters to the results of their cell. */
#pragma once

#include "cpu/counters.h"

/* Each adds to the results, and leaves zeros. The tables must be collapsed. Sums are rounded, so they go once
 * for each cell. */
void vkhist_deliver_counts(const struct counters *counters);
void vkhist_deliver_sums(const struct counters *counters);

/* For a method with no tables: each adds a block's samples straight to the results. The second is for words
 * that each have a bin of their own number. */
void vkhist_deliver_keys(const struct counters *counters, uint32_t histogram, const uint32_t *keys,
                         size_t count);
void vkhist_deliver_words(const struct counters *counters, uint32_t axis, struct codes words, size_t count);
