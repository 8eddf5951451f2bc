/* What a workgroup has room for on a device. */
#ifndef VKHIST_POLICY_WORKGROUP_LIMITS_H
#define VKHIST_POLICY_WORKGROUP_LIMITS_H

#include "base/numbers.h"
#include "policy/variants.h"

/* Shared arrays come in steps of this many words, so that most bin counts share a pipeline. */
#define SHARED_STEP 4096

static inline uint32_t shared_words(const vkhist_facts *facts)
{
    return facts->shared_size / WORD_SIZE / KEY_BLOCK * KEY_BLOCK;
}

/* What a kernel takes where it could do with less. */
static inline uint32_t budget_words(const vkhist_facts *facts, const struct tuning *tuning)
{
    return min_u32(tuning->shared_budget, facts->shared_size) / WORD_SIZE;
}

static inline uint32_t stepped_words(const vkhist_facts *facts, uint64_t words)
{
    return (uint32_t)min_u64(round_up(words, SHARED_STEP), shared_words(facts));
}

static inline uint32_t workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    return power_of_two_below(min_u32(tuning->workgroup_size, facts->max_workgroup_size));
}

#endif
