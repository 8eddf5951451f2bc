/* What the host tells a kernel. Included by both C and GLSL. */
#ifndef VKHIST_PARAMS_H
#define VKHIST_PARAMS_H

#ifdef VULKAN
#define uint32_t uint
#define STRUCT
#else
#include <assert.h>
#include <stdint.h>
#define STRUCT struct
#endif

#define BINDING_SAMPLES 0
#define BINDING_COUNTS 1

#define SPEC_WORKGROUP_SIZE 0
#define SPEC_SAMPLE_SIZE 1
#define SPEC_CHANNELS 2
#define SPEC_SHARED_WORDS 3
#define SPEC_COPIES 4
#define SPEC_SLOTS 5
#define SPEC_COUNT 6

#define VECTOR_SIZE 16

/* A private histogram takes shared memory in blocks of this many counters. */
#define KEY_BLOCK 32

/* A channel's counters are its bins, and then these. */
#define COUNTER_BELOW 0
#define COUNTER_ABOVE 1
#define COUNTER_NAN 2
#define OUTSIDE_COUNTERS 3

#define NO_SHIFT 32

/* Each row is read as aligned vectors; what lies before and after them is read as single samples. */
struct load_params {
    uint32_t start; /* bytes from the descriptor's offset to the first sample */
    uint32_t pitch; /* 0 for one row */
    uint32_t row_vectors;
    uint32_t row_singles;
    uint32_t vectors; /* in all rows */
    uint32_t singles;
};

/* A number with 32 bits before the point and 64 after. */
struct fixed96 {
    uint32_t low;
    uint32_t high;
    uint32_t whole;
};

/* For d = sample - first in 0..span, the counter is the whole part of d * slope + offset.
 * docs/architecture.md shows why that is exact. */
struct bin_params {
    uint32_t first;
    uint32_t span;
    uint32_t shift; /* d >> shift gives the same counter; or NO_SHIFT */
    STRUCT fixed96 slope;
    STRUCT fixed96 offset;
};

/* The descriptor shows `channels` channels from `first_channel` on; other channels' samples are dropped. */
struct counts_params {
    uint32_t start; /* words from the descriptor's offset to the first counter */
    uint32_t bins;
    uint32_t stride;
    uint32_t first_channel;
    uint32_t channels;
};

struct params {
    STRUCT load_params load;
    STRUCT bin_params bin;
    STRUCT counts_params counts;
};

#ifndef VULKAN
static_assert(sizeof(struct params) == 20 * sizeof(uint32_t), "GLSL lays the block out with no padding");
#endif

#endif
