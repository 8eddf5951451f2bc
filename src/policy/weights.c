#include "policy/weights.h"

#include "policy/rounds.h"

#define MIN_BUCKETS 16

/* With fewer, the lanes of a flat picture would queue up, and summing runs in registers is faster. */
#define MIN_SMALL_WEIGHT_COPIES 4

/* With a smaller share of a batch for each bucket, the drain's reads are too scattered. */
#define MIN_SPAN 8

/* Shared memory has a word that says which limbs are in the window, and then a slot for each key. */
static uint32_t window_words(const struct problem *problem, uint64_t slots)
{
    return 1 + (uint32_t)slots * WINDOW_WORDS(problem->weights.kind);
}

static uint32_t slots_in(const struct problem *problem, uint32_t words)
{
    return (words - 1) / WINDOW_WORDS(problem->weights.kind);
}

uint32_t vkhist_most_private_weights(const struct policy_input *in)
{
    return slots_in(in->problem, max_shared_words(in));
}

/* Returns false if too few copies fit. */
static bool fit_small_weights(const struct policy_input *in, struct variant *count)
{
    const bool has_squares = !meters(in->problem);
    const uint32_t words = key_count(in->problem) * SMALL_WEIGHT_WORDS(count->weight_size, has_squares);
    const uint32_t copies = power_of_two_below(min_u32(vkhist_most_copies(in), budget_words(in) / words));
    if (copies < MIN_SMALL_WEIGHT_COPIES)
        return false;
    count->kernel = "weights_small";
    count->options = has_squares ? OPTION_SQUARES : 0;
    count->copies = copies;
    count->shared_words = stepped_words(in, (uint64_t)words * copies);
    vkhist_fit_rounds(in, count, count->stored_size * count->components < WORD_SIZE ? HEAVY : LIGHT);
    return true;
}

void vkhist_fit_global_weights(const struct policy_input *in, struct variant *count)
{
    vkhist_fit_rounds(in, count, HEAVY);
}

void vkhist_fit_private_weights(const struct policy_input *in, struct variant *count)
{
    if (has_small_weights(in->problem) && fit_small_weights(in, count))
        return;
    vkhist_fit_rounds(in, count, HEAVY);
    const uint32_t keys = key_count(in->problem);
    count->copies =
        power_of_two_below(min_u32(in->tuning->max_copies, slots_in(in->problem, budget_words(in)) / keys));
    count->shared_words = stepped_words(in, window_words(in->problem, (uint64_t)keys * count->copies));
}

static uint32_t most_buckets(uint32_t invocations)
{
    return LOAD_PIXELS * invocations / MIN_SPAN;
}

static uint32_t sort_workgroup_size(const struct policy_input *in)
{
    uint32_t size = workgroup_size(in);
    while (SORT_WORDS(size, most_buckets(size)) > max_shared_words(in))
        size /= 2;
    return size;
}

/* The keys that the drain can sum, one bucket at a time. */
static uint32_t keys_in_buckets(const struct policy_input *in, uint32_t buckets)
{
    return buckets * slots_in(in->problem, max_shared_words(in) - LIST_WORDS(workgroup_size(in), buckets));
}

uint32_t vkhist_most_sorted_weights(const struct policy_input *in)
{
    return keys_in_buckets(in, most_buckets(sort_workgroup_size(in)));
}

void vkhist_fit_sorted_weights(const struct policy_input *in, struct variant *sort)
{
    sort->workgroup_size = sort_workgroup_size(in);
    sort->slots = LOAD_PIXELS * sort->workgroup_size;
    /* A batch must be a whole round. */
    if (loaded_size(in->problem) == VECTOR_SIZE / LOAD_PIXELS)
        vkhist_fit_rounds(in, sort, HEAVY);
    sort->buckets = MIN_BUCKETS;
    while (keys_in_buckets(in, sort->buckets) < key_count(in->problem))
        sort->buckets *= 2;
    sort->shared_words = SORT_WORDS(sort->workgroup_size, sort->buckets);
}

struct variant vkhist_weights_drain(const struct policy_input *in, const struct variant *sort)
{
    const uint32_t invocations = workgroup_size(in);
    const uint64_t slots = divide_up(key_count(in->problem), sort->buckets);
    return (struct variant){
        .kernel = "weights_drain",
        .workgroup_size = invocations,
        .channels = sort->channels,
        .shared_words =
            stepped_words(in, LIST_WORDS(invocations, sort->buckets) + window_words(in->problem, slots)),
        .slots = sort->slots,
        .buckets = sort->buckets,
        .weight_size = sort->weight_size,
        .weight_kind = sort->weight_kind,
    };
}
