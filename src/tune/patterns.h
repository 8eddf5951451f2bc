/* The samples that tuning counts, and a quick check of their counts. */
#ifndef VKHIST_TUNE_PATTERNS_H
#define VKHIST_TUNE_PATTERNS_H

#include "tune/timer.h"

/* Words after which a spread repeats. */
#define PATTERN_WORDS (1U << 20)

void vkhist_pattern_fill(uint32_t *pattern, uint32_t spread);

/* Compares a sum of hashes of the keys, taken once from the samples and once from the counts. */
bool vkhist_pattern_matches(const uint32_t *pattern, struct trial trial, const uint32_t *counts,
                            uint32_t stride);

#endif
