#include "policy/weights.h"

#include "policy/room.h"

#define MIN_BUCKETS 16

/* A bucket's share of a tile is at least what its crew reads at once. */
static uint32_t most_buckets(uint32_t invocations)
{
    return QUAD * invocations / DRAIN_CREW;
}

static uint32_t sort_workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    uint32_t size = min_u32(workgroup_size(facts, tuning), tuning->sort_workgroup_size);
    while (SORT_WORDS(size, most_buckets(size)) > shared_words(facts))
        size /= 2;
    return size;
}

/* One word says where the window is. */
static uint32_t slots_in(uint32_t words, const struct problem *problem)
{
    return (words - 1) / WINDOW_WORDS(problem->weights.kind);
}

static uint32_t words_for(const vkhist_facts *facts, const struct problem *problem, uint64_t slots)
{
    return stepped_words(facts, 1 + slots * WINDOW_WORDS(problem->weights.kind));
}

uint32_t vkhist_most_weighted_bins(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, vkhist_strategy strategy)
{
    if (strategy == VKHIST_STRATEGY_GLOBAL)
        return VKHIST_MAX_BINS;
    uint32_t buckets =
        strategy == VKHIST_STRATEGY_PARTITION ? most_buckets(sort_workgroup_size(facts, tuning)) : 1;
    return buckets * slots_in(shared_words(facts), problem) / problem->histograms - OUTSIDE_COUNTERS;
}

void vkhist_fit_weights(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                        const struct problem *problem, vkhist_strategy strategy)
{
    const uint32_t keys = key_count(problem);
    variant->kernel = KERNEL_WEIGH_GLOBAL;
    if (strategy == VKHIST_STRATEGY_PRIVATE) {
        uint32_t budget = min_u32(tuning->shared_budget, facts->shared_size) / WORD_SIZE;
        variant->kernel = KERNEL_WEIGH_PRIVATE;
        variant->copies = power_of_two_below(min_u32(tuning->max_copies, slots_in(budget, problem) / keys));
        variant->shared_words = words_for(facts, problem, (uint64_t)keys * variant->copies);
    } else if (strategy == VKHIST_STRATEGY_PARTITION) {
        variant->kernel = KERNEL_WEIGH_SORT;
        variant->workgroup_size = sort_workgroup_size(facts, tuning);
        variant->slots = QUAD * variant->workgroup_size;
        variant->buckets = MIN_BUCKETS;
        while (variant->buckets * slots_in(shared_words(facts), problem) < keys)
            variant->buckets *= 2;
        variant->shared_words = SORT_WORDS(variant->workgroup_size, variant->buckets);
    }
}

struct variant vkhist_weights_drain(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, const struct variant *sort)
{
    return (struct variant){
        .kernel = KERNEL_WEIGH_DRAIN,
        .workgroup_size = workgroup_size(facts, tuning),
        .channels = sort->channels,
        .shared_words = words_for(facts, problem, divide_up(key_count(problem), sort->buckets)),
        .slots = sort->slots,
        .buckets = sort->buckets,
        .weight_size = sort->weight_size,
        .weight_kind = sort->weight_kind,
    };
}
