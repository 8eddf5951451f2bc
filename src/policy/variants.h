/* Fits each kernel to the device: its workgroup, and how it spends shared memory. */
#ifndef VKHIST_POLICY_VARIANTS_H
#define VKHIST_POLICY_VARIANTS_H

#include "axis/problem.h"
#include "params.h"
#include "policy/tuning.h"

#define WORD_SIZE 4

enum kernel {
    KERNEL_CLEAR,
    KERNEL_BYTES,
    KERNEL_PRIVATE,
    KERNEL_CACHE,
    KERNEL_GLOBAL,
    KERNEL_PACKED,
    KERNEL_PARTITION,
    KERNEL_DRAIN,
    KERNEL_COUNT
};

/* All that a pipeline depends on. The fields after `kernel` are its specialization constants, in order. */
struct variant {
    uint32_t kernel;
    uint32_t workgroup_size;
    uint32_t sample_size;
    uint32_t channels;
    uint32_t shared_words;
    uint32_t copies;
    uint32_t slots;
    uint32_t bits;
    uint32_t buckets;
};

static inline uint32_t key_count(const struct problem *problem)
{
    return (problem->axis.bins + OUTSIDE_COUNTERS) * problem->channels;
}

/* The most bins in a channel that the strategy can count for this problem's type and channels. */
uint32_t vkhist_most_bins(const vkhist_facts *facts, const struct tuning *tuning,
                          const struct problem *problem, vkhist_strategy strategy);

/* The kernel that reads the samples. The problem's bins must be within vkhist_most_bins. */
struct variant vkhist_count_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, vkhist_strategy strategy);

struct variant vkhist_drain_variant(const vkhist_facts *facts, const struct problem *problem,
                                    const struct variant *partition);

#endif
