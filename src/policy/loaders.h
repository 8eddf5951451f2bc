/* Chooses how a kernel reads the input, and gives its variant the constants for that. */
#pragma once

#include "policy/input.h"

/* Tiles of a few columns each, as in a waveform. A workgroup with private copies takes a strip of them. */
bool vkhist_has_narrow_tiles(const struct policy_input *in);

/* Clearing and flushing shared memory would then take a large workgroup longer than counting does. */
bool vkhist_has_small_cells(const struct policy_input *in);

/* What the variants of all the strategies share. It has no kernel, shared memory or rounds yet. */
struct variant vkhist_counting_variant(const struct policy_input *in);

/* The kernel that finds the extremes and the moments: in the input, or in the counts of its codes. */
struct variant vkhist_reduce_variant(const struct policy_input *in, bool from_codes);

/* How much a kernel does for each pixel. */
enum effort {
    LIGHT,   /* a few shared atomics: it needs many loads in flight, and its loops unrolled */
    CACHING, /* it has a hot-key cache in front */
    HEAVY,   /* memory is never what it waits for */
};

/* Sets what an invocation loads at once. Call it when the variant's strip is known. */
void vkhist_fit_rounds(const struct policy_input *in, struct variant *variant, enum effort effort);

/* Gives the variant what it needs to read the problem's pixels. */
void vkhist_fit_colours(const struct problem *problem, struct variant *variant);
