#include "policy/variants.h"

#include "base/numbers.h"
#include "binning/table.h"
#include "policy/weights.h"
#include "policy/workgroup_limits.h"

#define WORD_BITS 32
#define BYTE_VALUES 256

/* As SHARED_STEP, for packed counters, where a coarser step would starve the sieve. */
#define PACKED_STEP 256

#define MIN_HOT_KEY_SLOTS 512
#define MAX_PACKED_BITS 8

/* A queue's entries have 16 bits. */
#define MAX_ENTRIES 65536

/* Kernels that do much for each of few items are spread over the device by a small workgroup. */
#define TASK_WORKGROUP_SIZE 64

/* Whether the input is one stream of samples, in which only their place tells the channel. */
static bool is_flat(const struct problem *problem)
{
    bool in_order = problem->axes == problem->channels;
    for (uint32_t i = 0; i < problem->axes; i++)
        in_order = in_order && problem->select[i] == i;
    return in_order && problem->cells == 1 && !(problem->flags & VKHIST_MASKED) &&
           !is_double(problem->type) && !problem->colour.whole && problem->colour.reading == 0;
}

/* Those kernels have one axis, in their push constants. */
static bool counts_vectors(const struct problem *problem)
{
    return is_flat(problem) && problem->shares_axis && !is_weighted(problem) &&
           !vkhist_has_automatic_range(problem);
}

static bool counts_bytes(const struct problem *problem)
{
    return problem->type.size == 1 && counts_vectors(problem);
}

/* Clearing and flushing would then take a large workgroup longer than counting does. */
static bool has_small_cells(const struct tuning *tuning, const struct problem *problem)
{
    return problem->cells > 1 && !may_be_resized(problem) &&
           vkhist_cell_pixels(problem) <= tuning->small_cell_pixels;
}

static uint32_t reading_workgroup_size(const vkhist_facts *facts, const struct tuning *tuning,
                                       const struct problem *problem)
{
    uint32_t size = workgroup_size(facts, tuning);
    return has_small_cells(tuning, problem) ? min_u32(size, tuning->small_workgroup_size) : size;
}

/* The largest that leaves room for a sieve, with as many buckets as a workgroup can serve. */
static uint32_t partition_workgroup_size(const vkhist_facts *facts, const struct tuning *tuning)
{
    uint32_t size = workgroup_size(facts, tuning);
    while (GATHER_WORDS(size, size) + MIN_HOT_KEY_SLOTS > shared_words(facts))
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
    if (is_weighted(problem))
        return vkhist_most_weighted_bins(facts, tuning, problem, strategy);
    if (strategy == VKHIST_STRATEGY_PRIVATE && !counts_bytes(problem))
        return shared_words(facts) / problem->histograms - OUTSIDE_COUNTERS;
    if (strategy == VKHIST_STRATEGY_PARTITION)
        return partition_workgroup_size(facts, tuning) * bucket_keys(facts) / problem->histograms -
               OUTSIDE_COUNTERS;
    return VKHIST_MAX_BINS;
}

static void fit_private(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                        const struct problem *problem)
{
    uint32_t budget = budget_words(facts, tuning);
    if (counts_bytes(problem)) {
        /* Bytes are counted by value, whatever the bins, and the copies are shared out among the channels. */
        variant->kernel = KERNEL_BYTES;
        variant->copies = power_of_two_below(min_u32(tuning->max_copies, budget / BYTE_VALUES));
        variant->shared_words = variant->copies * BYTE_VALUES;
        return;
    }
    uint32_t words = (uint32_t)round_up(key_count(problem), KEY_BLOCK);
    variant->kernel = KERNEL_PRIVATE;
    if (tuning->reads_ahead && reads_image(problem) && problem->histograms == 1 && is_float(problem->type))
        variant->reading |= READ_AHEAD;
    uint32_t most_copies = has_small_cells(tuning, problem) ? tuning->small_cell_copies : tuning->max_copies;
    variant->copies = power_of_two_below(min_u32(most_copies, budget / words));
    variant->shared_words = stepped_words(facts, (uint64_t)words * variant->copies);
}

static void fit_hot_keys(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                         uint32_t words_behind)
{
    variant->slots =
        min_u32(tuning->hot_key_slots, (shared_words(facts) - HOT_KEY_WORDS(0) - words_behind) / 2);
    variant->shared_words = HOT_KEY_WORDS(variant->slots) + words_behind;
}

static uint32_t packed_words(const struct problem *problem, uint32_t bits)
{
    return (uint32_t)round_up(divide_up((uint64_t)key_count(problem) * bits, WORD_BITS), PACKED_STEP);
}

static void fit_packed(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                       const struct problem *problem)
{
    variant->kernel = KERNEL_PACKED;
    bool sparse = !may_be_resized(problem) &&
                  sample_count(problem) < (uint64_t)tuning->packed_density * key_count(problem);
    variant->bits = sparse && problem->strategy == VKHIST_STRATEGY_AUTO ? 0 : MAX_PACKED_BITS;
    while (packed_words(problem, variant->bits) + HOT_KEY_WORDS(MIN_HOT_KEY_SLOTS) > shared_words(facts))
        variant->bits /= 2;
    fit_hot_keys(variant, facts, tuning, packed_words(problem, variant->bits));
}

static void fit_partition(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                          const struct problem *problem)
{
    variant->kernel = KERNEL_PARTITION;
    variant->workgroup_size = partition_workgroup_size(facts, tuning);
    variant->buckets = min_u32(tuning->min_buckets, variant->workgroup_size);
    while (variant->buckets * bucket_keys(facts) < key_count(problem))
        variant->buckets *= 2;
    fit_hot_keys(variant, facts, tuning, GATHER_WORDS(variant->workgroup_size, variant->buckets));
}

void vkhist_fit_colours(struct variant *variant, const struct problem *problem)
{
    variant->texels = problem->image.format.texels;
    variant->layered = problem->image.layered;
    variant->sources = problem->colour.sources;
    /* The second of an image's two channels is a colour, so it is read as if it had a blue. */
    variant->components = problem->channels + (problem->channels == 2 && !has_alpha(problem));
    variant->stored_size = problem->stored.size;
}

static void fit_reading(struct variant *variant, const struct problem *problem)
{
    variant->reading = problem->colour.reading | (problem->flags & VKHIST_MASKED ? READ_MASK : 0) |
                       (has_tiles(problem) ? READ_TILES : 0);
    if (problem->colour.whole)
        vkhist_fit_colours(variant, problem);
}

struct variant vkhist_count_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, vkhist_strategy strategy)
{
    static const uint32_t for_pixels[] = {
        [KERNEL_PRIVATE] = KERNEL_PRIVATE_PIXELS,     [KERNEL_CACHE] = KERNEL_CACHE_PIXELS,
        [KERNEL_GLOBAL] = KERNEL_GLOBAL_PIXELS,       [KERNEL_PACKED] = KERNEL_PACKED_PIXELS,
        [KERNEL_PARTITION] = KERNEL_PARTITION_PIXELS,
    };
    struct variant variant = {
        .kernel = KERNEL_GLOBAL,
        .workgroup_size = reading_workgroup_size(facts, tuning, problem),
        .sample_size = problem->type.size,
        .channels = problem->histograms,
        .kind = problem->type.kind,
        .tabled = vkhist_needs_thresholds(problem),
        .axes = problem->axes,
        .weight_size = problem->weights.size,
        .weight_kind = problem->weights.kind,
    };
    fit_reading(&variant, problem);
    variant.reading |= problem->shares_axis ? READ_ALIKE : 0;
    for (uint32_t i = 0; i < problem->axes && !variant.tabled; i++)
        variant.closed |= (problem->axis[i].flags & VKHIST_CLOSED) != 0;
    if (is_weighted(problem)) {
        vkhist_fit_weights(&variant, facts, tuning, problem, strategy);
        return variant;
    }
    if (strategy == VKHIST_STRATEGY_CACHE) {
        variant.kernel = KERNEL_CACHE;
        variant.slots = budget_words(facts, tuning) / 2;
        variant.shared_words = 2 * variant.slots;
    } else if (strategy == VKHIST_STRATEGY_PRIVATE) {
        fit_private(&variant, facts, tuning, problem);
    } else if (strategy == VKHIST_STRATEGY_PACKED) {
        fit_packed(&variant, facts, tuning, problem);
    } else if (strategy == VKHIST_STRATEGY_PARTITION) {
        fit_partition(&variant, facts, tuning, problem);
    }
    if (!counts_vectors(problem))
        variant.kernel = for_pixels[variant.kernel];
    return variant;
}

struct variant vkhist_drain_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, const struct variant *partition)
{
    if (is_weighted(problem))
        return vkhist_weights_drain(facts, tuning, problem, partition);
    return (struct variant){
        .kernel = KERNEL_DRAIN,
        .workgroup_size = partition->workgroup_size,
        .channels = problem->histograms,
        .shared_words = stepped_words(facts, 1 + divide_up(key_count(problem), partition->buckets)),
        .buckets = partition->buckets,
    };
}

struct variant vkhist_reduce_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem)
{
    const uint32_t limbs = MOMENT_LIMBS(problem->type.kind, problem->type.size);
    const uint32_t budget = budget_words(facts, tuning);
    const uint32_t copies = power_of_two_below(min_u32(tuning->max_copies, (budget - EXTREMES) / limbs));
    struct variant variant = {
        .kernel = is_flat(problem) && problem->channels == 1 ? KERNEL_SURVEY : KERNEL_SURVEY_PIXELS,
        .workgroup_size = reading_workgroup_size(facts, tuning, problem),
        .sample_size = problem->type.size,
        .shared_words = EXTREMES + limbs * copies,
        .copies = copies,
        .kind = problem->type.kind,
        .axes = problem->axes,
    };
    fit_reading(&variant, problem);
    return variant;
}

struct variant vkhist_task_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, enum kernel kernel)
{
    struct variant variant = {.kernel = kernel, .workgroup_size = TASK_WORKGROUP_SIZE};
    if (kernel == KERNEL_CLEAR || kernel == KERNEL_WIDEN) {
        variant.workgroup_size = workgroup_size(facts, tuning);
    } else if (kernel == KERNEL_WEIGH_TOTAL) {
        variant.weight_kind = problem->weights.kind;
    } else {
        variant.sample_size = problem->type.size;
        variant.kind = problem->type.kind;
        variant.axes = kernel == KERNEL_RANGE ? problem->axes : 0;
    }
    return variant;
}
