#include "policy/weights.h"

#include "policy/workgroup_limits.h"

#define MIN_BUCKETS 16

/* With a smaller share of a tile for each bucket, the drain's reads are too scattered. */
#define MIN_SPAN 8

static uint32_t most_buckets(uint32_t invocations)
{
    return LOAD_PIXELS * invocations / MIN_SPAN;
}

static uint32_t sort_workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    uint32_t size = workgroup_size(facts, tuning);
    while (SORT_WORDS(size, most_buckets(size)) > shared_words(facts))
        size /= 2;
    return size;
}

/* One word says where the window is. */
static uint32_t slots_in(uint32_t words, const struct problem *problem)
{
    return (words - 1) / WINDOW_WORDS(problem->weights.kind);
}

static uint32_t window_words(const struct problem *problem, uint64_t slots)
{
    return 1 + (uint32_t)slots * WINDOW_WORDS(problem->weights.kind);
}

static uint32_t bucket_slots(const vkhist_facts *facts, const struct tuning *tuning,
                             const struct problem *problem, uint32_t buckets)
{
    return slots_in(shared_words(facts) - LIST_WORDS(workgroup_size(facts, tuning), buckets), problem);
}

uint32_t vkhist_most_weighted_bins(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, vkhist_strategy strategy)
{
    if (strategy == VKHIST_STRATEGY_GLOBAL)
        return VKHIST_MAX_BINS;
    uint32_t buckets = most_buckets(sort_workgroup_size(facts, tuning));
    uint32_t keys = strategy == VKHIST_STRATEGY_PARTITION
                        ? buckets * bucket_slots(facts, tuning, problem, buckets)
                        : slots_in(shared_words(facts), problem);
    return keys / problem->histograms - OUTSIDE_COUNTERS;
}

void vkhist_fit_weights(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                        const struct problem *problem, vkhist_strategy strategy)
{
    const uint32_t keys = key_count(problem);
    variant->kernel = KERNEL_WEIGH_GLOBAL;
    if (strategy == VKHIST_STRATEGY_PRIVATE) {
        uint32_t budget = budget_words(facts, tuning);
        variant->kernel = KERNEL_WEIGH_PRIVATE;
        variant->copies = power_of_two_below(min_u32(tuning->max_copies, slots_in(budget, problem) / keys));
        variant->shared_words = stepped_words(facts, window_words(problem, (uint64_t)keys * variant->copies));
    } else if (strategy == VKHIST_STRATEGY_PARTITION) {
        variant->kernel = KERNEL_WEIGH_SORT;
        variant->workgroup_size = sort_workgroup_size(facts, tuning);
        variant->slots = LOAD_PIXELS * variant->workgroup_size;
        variant->buckets = MIN_BUCKETS;
        while (variant->buckets * bucket_slots(facts, tuning, problem, variant->buckets) < keys)
            variant->buckets *= 2;
        variant->shared_words = SORT_WORDS(variant->workgroup_size, variant->buckets);
    }
}

struct variant vkhist_weights_drain(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, const struct variant *sort)
{
    const uint32_t invocations = workgroup_size(facts, tuning);
    return (struct variant){
        .kernel = KERNEL_WEIGH_DRAIN,
        .workgroup_size = invocations,
        .channels = sort->channels,
        .shared_words =
            stepped_words(facts, LIST_WORDS(invocations, sort->buckets) +
                                     window_words(problem, divide_up(key_count(problem), sort->buckets))),
        .slots = sort->slots,
        .buckets = sort->buckets,
        .weight_size = sort->weight_size,
        .weight_kind = sort->weight_kind,
    };
}
