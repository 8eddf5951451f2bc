#include "policy/variants.h"

#include "base/numbers.h"

#define WORD_BITS 32
#define BYTE_VALUES 256

/* Shared arrays come in steps of this many words, so that most bin counts share a pipeline. */
#define SHARED_STEP 4096

/* The same for packed counters, where a coarser step would starve the sieve. */
#define PACKED_STEP 256

#define MIN_SIEVE_SLOTS 512
#define MAX_PACKED_BITS 8

/* A queue's entries have 16 bits. */
#define MAX_ENTRIES 65536

static uint32_t shared_words(const vkhist_facts *facts)
{
    return facts->shared_size / WORD_SIZE / KEY_BLOCK * KEY_BLOCK;
}

static uint32_t workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    return power_of_two_below(min_u32(tuning->workgroup_size, facts->max_workgroup_size));
}

/* The largest that leaves room for a sieve, with as many buckets as a workgroup can serve. */
static uint32_t partition_workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    uint32_t size = workgroup_size(facts, tuning);
    while (GATHER_WORDS(size, size) + MIN_SIEVE_SLOTS > shared_words(facts))
        size /= 2;
    return size;
}

/* Entry 0 is padding. */
static uint32_t bucket_keys(const vkhist_facts *facts)
{
    return min_u32(shared_words(facts), MAX_ENTRIES) - 1;
}

uint32_t vkhist_most_bins(const vkhist_facts *facts, const struct tuning *tuning,
                          const struct problem *problem, vkhist_strategy strategy)
{
    if (strategy == VKHIST_STRATEGY_PRIVATE && problem->sample_size > 1)
        return shared_words(facts) / problem->channels - OUTSIDE_COUNTERS;
    if (strategy == VKHIST_STRATEGY_PARTITION)
        return partition_workgroup_size(facts, tuning) * bucket_keys(facts) / problem->channels -
               OUTSIDE_COUNTERS;
    return VKHIST_MAX_BINS;
}

static void fit_private(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                        const struct problem *problem)
{
    uint32_t budget = min_u32(tuning->shared_budget, facts->shared_size) / WORD_SIZE;
    if (problem->sample_size == 1) {
        /* Bytes are counted by value, whatever the bins, and the copies are shared out among the channels. */
        variant->kernel = KERNEL_BYTES;
        variant->copies = power_of_two_below(min_u32(tuning->max_copies, budget / BYTE_VALUES));
        variant->shared_words = variant->copies * BYTE_VALUES;
        return;
    }
    uint32_t words = (uint32_t)round_up(key_count(problem), KEY_BLOCK);
    variant->kernel = KERNEL_PRIVATE;
    variant->copies = power_of_two_below(min_u32(tuning->max_copies, budget / words));
    variant->shared_words =
        (uint32_t)min_u64(round_up((uint64_t)words * variant->copies, SHARED_STEP), shared_words(facts));
}

static void fit_sieve(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                      uint32_t words_behind)
{
    variant->slots = min_u32(tuning->sieve_slots, (shared_words(facts) - SIEVE_WORDS(0) - words_behind) / 2);
    variant->shared_words = SIEVE_WORDS(variant->slots) + words_behind;
}

static uint32_t packed_words(const struct problem *problem, uint32_t bits)
{
    return (uint32_t)round_up(divide_up((uint64_t)key_count(problem) * bits, WORD_BITS), PACKED_STEP);
}

static void fit_packed(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                       const struct problem *problem)
{
    variant->kernel = KERNEL_PACKED;
    bool sparse = sample_count(problem) < (uint64_t)tuning->packed_density * key_count(problem);
    variant->bits = sparse && problem->strategy == VKHIST_STRATEGY_AUTO ? 0 : MAX_PACKED_BITS;
    while (packed_words(problem, variant->bits) + SIEVE_WORDS(MIN_SIEVE_SLOTS) > shared_words(facts))
        variant->bits /= 2;
    fit_sieve(variant, facts, tuning, packed_words(problem, variant->bits));
}

static void fit_partition(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                          const struct problem *problem)
{
    variant->kernel = KERNEL_PARTITION;
    variant->workgroup_size = partition_workgroup_size(facts, tuning);
    variant->buckets = min_u32(tuning->min_buckets, variant->workgroup_size);
    while (variant->buckets * bucket_keys(facts) < key_count(problem))
        variant->buckets *= 2;
    fit_sieve(variant, facts, tuning, GATHER_WORDS(variant->workgroup_size, variant->buckets));
}

struct variant vkhist_count_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, vkhist_strategy strategy)
{
    struct variant variant = {
        .kernel = KERNEL_GLOBAL,
        .workgroup_size = workgroup_size(facts, tuning),
        .sample_size = problem->sample_size,
        .channels = problem->channels,
    };
    if (strategy == VKHIST_STRATEGY_CACHE) {
        variant.kernel = KERNEL_CACHE;
        variant.slots = min_u32(tuning->shared_budget, facts->shared_size) / WORD_SIZE / 2;
        variant.shared_words = 2 * variant.slots;
    } else if (strategy == VKHIST_STRATEGY_PRIVATE) {
        fit_private(&variant, facts, tuning, problem);
    } else if (strategy == VKHIST_STRATEGY_PACKED) {
        fit_packed(&variant, facts, tuning, problem);
    } else if (strategy == VKHIST_STRATEGY_PARTITION) {
        fit_partition(&variant, facts, tuning, problem);
    }
    return variant;
}

struct variant vkhist_drain_variant(const vkhist_facts *facts, const struct problem *problem,
                                    const struct variant *partition)
{
    uint64_t entries = 1 + divide_up(key_count(problem), partition->buckets);
    return (struct variant){
        .kernel = KERNEL_DRAIN,
        .workgroup_size = partition->workgroup_size,
        .channels = problem->channels,
        .shared_words = (uint32_t)min_u64(round_up(entries, SHARED_STEP), shared_words(facts)),
        .buckets = partition->buckets,
    };
}
