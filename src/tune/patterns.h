/* The samples that tuning counts, and a quick check of their counts. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

/* How the made-up samples are distributed. */
enum spread {
    SPREAD_EVEN,
    SPREAD_SKEWED, /* a few values are most of the samples */
    SPREAD_BELL,   /* thousands of neighbouring values are, as in a picture */
    SPREADS
};

/* Counts the first `words` of each spread: as RGBA8 if `bins` is 0, else as u32 into a power of two of bins.
 */
struct trial {
    uint32_t words, channels, bins;
    vkhist_strategy strategy;
};

/* Words after which a spread repeats. */
#define PATTERN_WORDS (1U << 20)

void vkhist_pattern_fill(uint32_t *pattern, uint32_t spread);

/* Compares a sum of hashes of the keys, taken once from the samples and once from the counts. */
bool vkhist_pattern_matches(const uint32_t *pattern, struct trial trial, const uint32_t *counts,
                            uint32_t stride);
