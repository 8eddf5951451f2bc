/* Sizes the partition's queues in scratch memory. A full queue costs speed, never counts. */
#pragma once

#include "policy/variant.h"

struct queues {
    uint64_t size;   /* bytes for all of them */
    uint32_t blocks; /* in each */
};

/* Weights are kept as sorted batches, in place of queues. Gives their number. */
uint64_t vkhist_sorted_batches(const struct variant *sort, uint64_t pixels);

/* Queues for a piece of so many pixels, spread evenly over the buckets. */
struct queues vkhist_queues_for(const struct variant *partition, uint32_t full_groups, uint64_t pixels);

/* The most pixels, up to `wanted`, whose queues fit in `size` bytes. May be 0. */
uint64_t vkhist_queues_reach(const struct variant *partition, uint32_t full_groups, uint64_t wanted,
                             uint64_t size);
