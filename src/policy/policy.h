/* Every choice of strategy and size, as pure functions of the device's facts and the problem. */
#pragma once

#include "policy/layout.h"
#include "policy/queues.h"
#include "policy/steps.h"

struct choice {
    vkhist_strategy strategy;
    uint32_t alignment;          /* of a descriptor's offset */
    struct variant steps[STEPS]; /* all zero for one that is not taken */
    uint32_t full_groups[STEPS]; /* workgroups that fill the device */
    struct queues queues;        /* for the partition strategy */
    struct layout layout;
    /* A binding's own memory is its table, and then perhaps a tally: counters that every recording leaves at
     * zero, so that the next needs no clearing. Both in bytes; 0 for none. */
    uint64_t state_size, tally_size;
    bool can_clear_itself;      /* the counting kernel, where each workgroup has its cells to itself */
    uint32_t pass_channels;     /* channels whose counts fit in one descriptor: the others take more passes */
    uint32_t max_groups;        /* in one dispatch */
    uint32_t max_items;         /* for one invocation */
    uint32_t short_group_items; /* for one invocation, if the input is large enough for many waves; or 0 */
    struct part_limits piece;   /* of one dispatch's input */
    uint64_t usable_range;      /* bytes that fit in a descriptor, wherever they start */
};

vkhist_status vkhist_policy_choose(const struct policy_input *in, struct choice *choice);

/* Keeps the strategy, for an input that will come in parts of at most `pixels`. Those may need less scratch.
 */
void vkhist_policy_shorten(struct choice *choice, uint64_t pixels);

/* Whether the input's codes are counted first, and the bins and the statistics follow from those counts. */
static inline bool folds_codes(const struct choice *choice)
{
    return choice->steps[STEP_COUNT].options & OPTION_CODES;
}

static inline bool takes_step(const struct choice *choice, enum step step)
{
    return choice->steps[step].kernel != NULL;
}
