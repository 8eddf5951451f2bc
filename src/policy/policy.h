/* Every choice of strategy and size, as pure functions of the device's facts and the problem. */
#ifndef VKHIST_POLICY_POLICY_H
#define VKHIST_POLICY_POLICY_H

#include "axis/problem.h"

enum kernel {
    KERNEL_CLEAR,
    KERNEL_BYTES,
    KERNEL_PRIVATE,
    KERNEL_CACHE,
    KERNEL_GLOBAL,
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
};

struct choice {
    vkhist_strategy strategy;
    struct variant count;
    struct variant clear;
    uint32_t stride;        /* counters from one channel to the next */
    uint32_t pass_channels; /* channels whose counts one descriptor can show: the others take more passes */
    uint32_t full_groups;   /* workgroups that fill the device */
    uint64_t piece_size;    /* bytes of input in one dispatch, at most */
    uint32_t alignment;     /* of a descriptor's offset */
};

/* lavapipe silently ends an invocation's loops after 65535 rounds in all. A vector costs up to 17. */
#define MAX_ITEMS_PER_INVOCATION 2048

vkhist_status vkhist_policy_choose(const vkhist_facts *facts, const struct problem *problem,
                                   struct choice *choice);

/* Workgroups for a dispatch over so many vectors, singles or counters. */
uint32_t vkhist_policy_groups(const struct choice *choice, uint64_t items);

/* Bytes that the blocking call sends at a time, unless the options say otherwise.
 * Beside an H100, 2 MiB was 20% slower. */
#define DEFAULT_CHUNK_SIZE (8 << 20)

#endif
