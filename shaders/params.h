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
#define BINDING_SCRATCH 2
#define BINDING_COUNT 3

#define SPEC_WORKGROUP_SIZE 0
#define SPEC_SAMPLE_SIZE 1
#define SPEC_CHANNELS 2
#define SPEC_SHARED_WORDS 3
#define SPEC_COPIES 4
#define SPEC_SLOTS 5
#define SPEC_BITS 6
#define SPEC_BUCKETS 7
#define SPEC_COUNT 8

#define VECTOR_SIZE 16

/* A private histogram takes shared memory in blocks of this many counters. */
#define KEY_BLOCK 32

/* A channel's counters are its bins, and then these. */
#define COUNTER_BELOW 0
#define COUNTER_ABOVE 1
#define COUNTER_NAN 2
#define OUTSIDE_COUNTERS 3

#define NO_SHIFT 32

/* A tile is this many samples for each invocation of a workgroup. */
#define TILE_SAMPLES 8

/* Shared words of a sieve. */
#define SIEVE_WORDS(slots) (2 * (slots) + KEY_BLOCK)

/* A parcel is a vector of 16-bit entries, and a queue grows by blocks of parcels. */
#define PARCEL_ENTRIES 8
#define BLOCK_PARCELS 16

/* Decides which keys share a bucket. */
#define DEAL_MULTIPLIER 0x9e3779b1U

/* Shared words in which the partition gathers a tile: room for twice a bucket's share, a word of padding
 * and two fill counts for each bucket; two counts of what did not fit; and a zero for each bank. */
#define GATHER_WORDS(invocations, buckets) ((invocations)*TILE_SAMPLES + 3 * (buckets) + 2 + KEY_BLOCK)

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

/* The scratch holds a queue for each bucket of each partitioning workgroup: all the lengths, then the
 * parcels. */
struct queue_params {
    uint32_t start; /* words from the descriptor's offset to the first length; a multiple of 4 */
    uint32_t groups;
    uint32_t blocks; /* in one queue */
};

struct params {
    STRUCT load_params load;
    STRUCT bin_params bin;
    STRUCT counts_params counts;
    STRUCT queue_params queues;
};

#ifndef VULKAN
static_assert(sizeof(struct params) == 23 * sizeof(uint32_t), "GLSL lays the block out with no padding");
#endif

#endif
