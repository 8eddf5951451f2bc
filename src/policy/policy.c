#include "policy/policy.h"

#include "base/numbers.h"
#include "base/status.h"
#include "params.h"
#include "policy/tuning.h"

#include <inttypes.h>

#define WORD_SIZE 4
#define BYTE_VALUES 256

/* Shared arrays come in steps of this many words, so that most bin counts share a pipeline. */
#define SHARED_STEP 4096

/* Keeps the shaders' 32-bit byte addresses and item counts clear of wrapping. */
#define MAX_PIECE_SIZE (UINT64_C(1) << 31)

/* An odd number of lines: with a power of two, the same bin of every channel would share a cache bank. */
static uint32_t padded_stride(uint32_t bins, uint32_t line_size)
{
    uint32_t line_words = line_size / WORD_SIZE;
    return ((uint32_t)divide_up(bins + OUTSIDE_COUNTERS, line_words) | 1) * line_words;
}

/* Words in one copy of the private histograms. Bytes are counted by value, whatever the bins. */
static uint32_t private_words(const struct problem *problem)
{
    uint64_t counters = problem->sample_size == 1 ? BYTE_VALUES : problem->axis.bins + OUTSIDE_COUNTERS;
    return (uint32_t)round_up(counters * problem->channels, KEY_BLOCK);
}

static bool private_fits(const vkhist_facts *facts, const struct problem *problem)
{
    return private_words(problem) <= facts->shared_size / WORD_SIZE;
}

static vkhist_strategy best_strategy(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem)
{
    if (problem->sample_size > 1 && pixel_count(problem) * problem->channels <= tuning->tiny_samples)
        return VKHIST_STRATEGY_GLOBAL;
    if (private_fits(facts, problem))
        return VKHIST_STRATEGY_PRIVATE;
    return tuning->fast_global_atomics ? VKHIST_STRATEGY_GLOBAL : VKHIST_STRATEGY_CACHE;
}

static struct variant choose_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem, vkhist_strategy strategy)
{
    uint32_t budget = min_u32(tuning->shared_budget, facts->shared_size) / WORD_SIZE;
    struct variant variant = {
        .kernel = KERNEL_GLOBAL,
        .workgroup_size = power_of_two_below(min_u32(tuning->workgroup_size, facts->max_workgroup_size)),
        .sample_size = problem->sample_size,
        .channels = problem->channels,
    };
    if (strategy == VKHIST_STRATEGY_CACHE) {
        variant.kernel = KERNEL_CACHE;
        variant.slots = budget / 2;
        variant.shared_words = 2 * variant.slots;
    } else if (strategy == VKHIST_STRATEGY_PRIVATE && problem->sample_size == 1) {
        /* Here the copies are shared out among the channels. */
        variant.kernel = KERNEL_BYTES;
        variant.copies = power_of_two_below(min_u32(tuning->max_copies, budget / BYTE_VALUES));
        variant.shared_words = variant.copies * BYTE_VALUES;
    } else if (strategy == VKHIST_STRATEGY_PRIVATE) {
        uint32_t words = private_words(problem);
        variant.kernel = KERNEL_PRIVATE;
        variant.copies = power_of_two_below(min_u32(tuning->max_copies, budget / words));
        variant.shared_words = (uint32_t)min_u64(round_up((uint64_t)words * variant.copies, SHARED_STEP),
                                                 facts->shared_size / WORD_SIZE);
    }
    return variant;
}

/* As many as run at once. A second wave would clear and flush its shared memory all over again. */
static uint32_t resident_groups(const vkhist_facts *facts, const struct tuning *tuning,
                                const struct variant *variant)
{
    uint32_t per_unit = tuning->unit_invocations / variant->workgroup_size;
    if (variant->shared_words != 0)
        per_unit = min_u32(per_unit, tuning->unit_shared / WORD_SIZE / variant->shared_words);
    uint32_t units = facts->compute_units ? facts->compute_units : tuning->assumed_units;
    return (uint32_t)min_u64(units * max_u64(per_unit, 1), facts->max_workgroups);
}

vkhist_status vkhist_policy_choose(const vkhist_facts *facts, const struct problem *problem,
                                   struct choice *choice)
{
    const struct tuning tuning = vkhist_tuning_for(facts);
    vkhist_strategy strategy = problem->strategy;
    if (strategy == VKHIST_STRATEGY_AUTO)
        strategy = best_strategy(facts, &tuning, problem);
    if (strategy == VKHIST_STRATEGY_PRIVATE && !private_fits(facts, problem))
        return FAIL(VKHIST_UNSUPPORTED,
                    "the private strategy holds at most %" PRIu32 " bins a channel in this device's %" PRIu32
                    " bytes of shared memory, not %" PRIu32,
                    facts->shared_size / WORD_SIZE / KEY_BLOCK * KEY_BLOCK / problem->channels -
                        OUTSIDE_COUNTERS,
                    facts->shared_size, problem->axis.bins);

    /* A descriptor starts up to one alignment before its data, and ends on a whole word. */
    uint32_t alignment = (uint32_t)max_u64(facts->offset_alignment, VECTOR_SIZE);
    uint64_t usable_range = min_u64(facts->max_buffer_range, MAX_PIECE_SIZE) - alignment - WORD_SIZE;
    uint32_t stride = padded_stride(problem->axis.bins, tuning.line_size);
    if (stride > usable_range / WORD_SIZE)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.bins is %" PRIu32 "; their counts do not fit in a buffer range of %" PRIu64
                    " bytes",
                    problem->axis.bins, facts->max_buffer_range);

    struct variant count = choose_variant(facts, &tuning, problem, strategy);
    uint64_t grid_reach = (uint64_t)facts->max_workgroups * count.workgroup_size * MAX_ITEMS_PER_INVOCATION;
    *choice = (struct choice){
        .strategy = strategy,
        .count = count,
        .clear = {.kernel = KERNEL_CLEAR, .workgroup_size = count.workgroup_size},
        .stride = stride,
        .pass_channels = (uint32_t)min_u64(problem->channels, usable_range / WORD_SIZE / stride),
        .full_groups = resident_groups(facts, &tuning, &count),
        .piece_size = min_u64(usable_range, grid_reach),
        .alignment = alignment,
    };
    return SUCCESS;
}

uint32_t vkhist_policy_groups(const struct choice *choice, uint64_t items)
{
    uint64_t rounds = divide_up(items, choice->count.workgroup_size);
    return (uint32_t)max_u64(min_u64(rounds, choice->full_groups),
                             divide_up(rounds, MAX_ITEMS_PER_INVOCATION));
}
