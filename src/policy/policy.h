/* Every choice of strategy and size, as pure functions of the device's facts and the problem. */
#ifndef VKHIST_POLICY_POLICY_H
#define VKHIST_POLICY_POLICY_H

#include "policy/queues.h"
#include "policy/variants.h"

struct choice {
    vkhist_strategy strategy;
    struct variant count;
    struct variant clear;
    struct variant drain; /* for the partition strategy, as are the queues */
    struct queues queues;
    uint32_t stride;        /* counters from one channel to the next */
    uint32_t pass_channels; /* channels whose counts one descriptor can show: the others take more passes */
    uint32_t full_groups;   /* workgroups that fill the device */
    uint32_t max_groups;    /* in one dispatch */
    uint32_t max_items;     /* for one invocation */
    uint32_t brief_items;   /* for one invocation, if the input is large enough for many waves; or 0 */
    uint64_t piece_size;    /* bytes that one dispatch's input spans, at most */
    uint64_t piece_pixels;  /* in one dispatch, at most */
    uint32_t alignment;     /* of a descriptor's offset */
};

vkhist_status vkhist_policy_choose(const vkhist_facts *facts, const struct problem *problem,
                                   struct choice *choice);

/* Keeps the strategy, for an input that will come in parts of at most `pixels`. Those may need less scratch.
 */
void vkhist_policy_shorten(struct choice *choice, const struct problem *problem, uint64_t pixels);

/* Workgroups for a dispatch over so many vectors, singles or counters. */
uint32_t vkhist_policy_groups(const struct choice *choice, uint64_t items);

/* Bytes that the blocking call sends at a time, unless the options say otherwise.
 * Beside an H100, 2 MiB was 20% slower. */
#define DEFAULT_CHUNK_SIZE (8 << 20)

#endif
