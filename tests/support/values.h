/* Seeded samples and axes of every type. */
#pragma once

#include "support/random.h"

#define TYPES 9

/* The bits of a sample near `value`: at most one step from it, unless the type ends before. */
uint64_t bits_near(vkhist_type type, double value);

void store_bits(vkhist_type type, void *to, uint64_t bits);

/* A finite number that means something to the type: round, fractional, tiny, huge, or any sample. */
double random_value(struct random *random, vkhist_type type);

/* Even, logarithmic or custom bins, with either kind of ends. `edges` gets bins + 1, and may be pointed at.
 */
vkhist_axis random_axis(struct random *random, vkhist_type type, uint32_t bins, double *edges);

/* Mostly on, just under or just over an edge; else between two, or any bits at all. */
uint64_t random_sample(struct random *random, vkhist_type type, const double *edges, uint32_t bins);
