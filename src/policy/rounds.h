/* Chooses how an invocation walks through its cell, and what it loads at once. */
#pragma once

#include "policy/input.h"

/* Tiles of a few columns each, as in a waveform. A workgroup with private copies takes a strip of them. */
bool vkhist_has_narrow_tiles(const struct policy_input *in);

/* Clearing and flushing shared memory would then take a large workgroup longer than counting does. */
bool vkhist_has_small_cells(const struct policy_input *in);

/* Of a private histogram. */
uint32_t vkhist_most_copies(const struct policy_input *in);

/* How much a kernel does for each pixel. */
enum effort {
    LIGHT,   /* a few shared atomics: it needs many loads in flight */
    CACHING, /* it has a cache of keys in front */
    HEAVY,   /* memory is never what it waits for */
};

/* Call it when the variant's channels and strip are known. */
void vkhist_fit_rounds(const struct policy_input *in, struct variant *variant, enum effort effort);

/* The fewest fours of pixels that an invocation takes, if it takes any: those of a patch, or of a bundle. */
uint32_t vkhist_fours_at_once(const struct variant *variant);
