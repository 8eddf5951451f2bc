/* Seeded random problems. VKHIST_TEST_SEED in the environment moves every seed by that much. */
#pragma once

#include "vkhist.h"

struct random {
    uint64_t state;
};

/* Also names the seed for any failure that follows. */
struct random seeded(uint64_t seed);

uint64_t next_bits(struct random *random);

/* From 0 to limit - 1. */
uint32_t next_below(struct random *random, uint64_t limit);

/* The caller frees them. */
void *random_bytes(struct random *random, size_t size);

uint32_t type_max(vkhist_type type);

/* Sets lo and hi: whole, fractional, a hair off a whole number, far outside the type, or tiny. */
void random_range(struct random *random, vkhist_desc *desc);

/* A type, channels, bins, range and shape, of up to about `most_pixels`. */
vkhist_desc random_desc(struct random *random, uint32_t most_bins, uint32_t most_pixels);

/* A value on, just under or just over an edge of the bins, if the type has one there. */
uint32_t value_near_edge(struct random *random, const vkhist_desc *desc);

/* Fills the whole span of `desc`, gaps included, with a mix of noise, runs and values near edges. */
void random_samples(struct random *random, const vkhist_desc *desc, unsigned char *samples, size_t size);
