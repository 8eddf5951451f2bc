#include "policy/strategies.h"

#include "base/status.h"
#include "desc/mosaic.h"
#include "policy/features.h"
#include "policy/loaders.h"
#include "policy/rounds.h"
#include "policy/weights.h"

#define WORD_BITS 32

/* As SHARED_STEP, for packed counters, where a coarser step would leave too little for the hot keys. */
#define PACKED_STEP 256

#define MIN_HOT_KEY_SLOTS 512
#define MAX_PACKED_BITS 8

/* A page table takes a quarter of the shared memory at most, so more keys need larger pages. */
#define PAGE_TABLE_SHARE 4
#define MIN_PAGE_KEYS 32
#define MAX_PAGE_KEYS 128

/* Four channels of these fit in the least shared memory that Vulkan allows. */
#define MAX_RAW_CODES 1024

/* A queue's entries have 16 bits. */
#define MAX_ENTRIES 65536

/* ---- private ---- */

bool vkhist_counts_bytes(const struct problem *problem)
{
    bool is_derived = false;
    for (uint32_t i = 0; i < problem->axes; i++)
        is_derived = is_derived || problem->select[i] >= MAX_AXES;
    /* Light is mixed after it has been made linear, and is no byte then. */
    return problem->stored.size == 1 && !is_joint(problem) && !is_weighted(problem) &&
           !(is_derived && problem->colour.reading & READ_LINEAR) && !decodes_whole_pixels(problem) &&
           !transforms(problem) && !is_mosaic(problem);
}

/* The outside counters need no room in shared memory. */
static uint32_t most_copied_keys(const struct policy_input *in)
{
    return max_shared_words(in) + OUTSIDE_COUNTERS * in->problem->histograms;
}

static uint32_t most_private_keys(const struct policy_input *in)
{
    return vkhist_counts_bytes(in->problem) ? UINT32_MAX : most_copied_keys(in);
}

/* As many copies of the histogram as fit, up to `most`. */
static void fit_copies(const struct policy_input *in, struct variant *count, uint32_t most)
{
    const uint32_t words = (uint32_t)round_up(key_count(in->problem), KEY_BLOCK);
    count->options |= words > max_shared_words(in) ? OPTION_TIGHT : 0;
    count->copies =
        power_of_two_below(min_u32(min_u32(most, vkhist_most_copies(in)), budget_words(in) / words));
    count->shared_words = stepped_words(in, (uint64_t)words * count->copies);
}

/* Bytes are counted by their codes, whatever the bins, and the copies are shared out among the channels. */
static void fit_bytes(const struct policy_input *in, struct variant *count)
{
    const uint32_t most =
        min_u32(vkhist_most_copies(in) * BYTE_PLACES(in->problem->axes), in->tuning->max_copies);
    count->kernel = "bytes";
    count->options = in->tuning->has_fast_products ? OPTION_FAST_PRODUCTS : 0;
    count->channels = in->problem->axes;
    count->copies = power_of_two_below(min_u32(most, budget_words(in) / BYTE_CODES));
    count->shared_words = count->copies * BYTE_CODES;
}

/* Padded codes and a mosaic's bytes cannot pass their depth, so they too can be counted first and binned
 * afterwards. On an H200 that takes R, G, B and luma of a 4K frame of P010 from 34 us to 26. Returns false if
 * it is not for this problem. */
static bool fit_raw_codes(const struct policy_input *in, struct variant *count)
{
    const struct problem *problem = in->problem;
    const uint32_t codes =
        problem->stored.size == 1 ? BYTE_CODES : (UINT16_MAX + 1U) >> problem->colour.params.padding;
    if (codes > MAX_RAW_CODES || is_float(problem->type) || is_joint(problem) || problem->cells > 1)
        return false;
    count->options |= OPTION_RAW;
    count->slots = codes;
    count->copies =
        power_of_two_below(min_u32(in->tuning->max_copies, budget_words(in) / (codes * problem->axes)));
    count->shared_words = stepped_words(in, (uint64_t)codes * problem->axes * count->copies);
    return true;
}

static void fit_private(const struct policy_input *in, struct variant *count)
{
    const bool counts_bytes = vkhist_counts_bytes(in->problem);
    if (counts_bytes)
        fit_bytes(in, count);
    else if (!fit_raw_codes(in, count))
        fit_copies(in, count, UINT32_MAX);
    if (vkhist_has_narrow_tiles(in))
        count->strip = count->copies / (counts_bytes ? BYTE_PLACES(count->channels) : 1);
    vkhist_fit_rounds(in, count, LIGHT);
}

/* ---- subgroup ---- */

/* With planes of chroma, more than a four at a time would spill on Intel's GPUs. */
static enum effort merging_effort(const struct variant *count)
{
    return count->stored_size == 1 || count->chroma != 0 ? HEAVY : LIGHT;
}

static void fit_subgroup(const struct policy_input *in, struct variant *count)
{
    count->features |= FEATURE_SUBGROUPS;
    fit_copies(in, count, (uint32_t)(count->workgroup_size / max_u64(in->facts->min_subgroup_size, 1)));
    vkhist_fit_rounds(in, count, merging_effort(count));
}

/* ---- global ---- */

static void fit_global(const struct policy_input *in, struct variant *count)
{
    if (vkhist_merges_keys(in))
        count->features |= FEATURE_SUBGROUPS;
    vkhist_fit_rounds(in, count, merging_effort(count));
}

/* ---- cache ---- */

static void fit_cache(const struct policy_input *in, struct variant *count)
{
    count->slots = budget_words(in) / 2;
    count->shared_words = 2 * count->slots;
    vkhist_fit_rounds(in, count, CACHING);
}

/* ---- packed ---- */

/* The hot-key cache takes what the rest of the kernel leaves. */
static void fit_hot_keys(const struct policy_input *in, struct variant *count, uint32_t other_words)
{
    count->slots =
        min_u32(in->tuning->hot_key_slots, (max_shared_words(in) - HOT_KEY_WORDS(0) - other_words) / 2);
    count->shared_words = HOT_KEY_WORDS(count->slots) + other_words;
    vkhist_fit_rounds(in, count, CACHING);
}

static uint32_t packed_words(uint32_t keys, uint32_t bits)
{
    return bits == 0 ? 0 : (uint32_t)round_up(divide_up(keys, WORD_BITS / bits), PACKED_STEP);
}

/* Bits that do not divide a word cost a little more, and pay by spilling less. An image is taken for a frame,
 * which has too few pixels for that. */
static uint32_t packed_bits(const struct policy_input *in, uint32_t keys)
{
    uint32_t bits = MAX_PACKED_BITS;
    while (packed_words(keys, bits) + HOT_KEY_WORDS(MIN_HOT_KEY_SLOTS) > max_shared_words(in))
        bits = size_is_fixed(in) ? bits - 1 : bits / 2;
    return bits;
}

/* The survey has a sample for each invocation, and a page needs two. */
static void fit_pages(const struct policy_input *in, struct variant *count, uint32_t keys)
{
    uint32_t page_keys = MIN_PAGE_KEYS;
    while (keys / page_keys > max_shared_words(in) / PAGE_TABLE_SHARE)
        page_keys *= 2;
    if (page_keys > MAX_PAGE_KEYS)
        return;
    const uint32_t table_words = (uint32_t)round_up(divide_up(keys, page_keys), PACKED_STEP);
    count->page_keys = page_keys;
    count->pages = min_u32((max_shared_words(in) - table_words - PAGE_WORDS(0, 0)) / (page_keys + 1),
                           count->workgroup_size / 2);
    count->shared_words =
        (uint32_t)max_u64(count->shared_words, PAGE_WORDS(count->pages, page_keys) + table_words);
}

/* With fewer keys, a workgroup has wider counters, and pages for more of them. */
static void share_out_keys(const struct policy_input *in, struct variant *count)
{
    const struct problem *problem = in->problem;
    const uint32_t enough_bits = in->tuning->packed_bits;
    if (count->channels > 2 && vkhist_mosaic_has_paired_rows(&problem->mosaic)) {
        count->split = problem->mosaic.size[DOWN];
        count->channels = 2;
        count->reading |= READ_ROWS_APART;
        return;
    }
    /* Deep pixels are small enough to be read once for each channel, from the cache. A mosaic's workgroups
     * would skip most of their pixels. */
    if (problem->stored.size == 2 && !is_mosaic(problem) &&
        packed_bits(in, key_count(problem)) < enough_bits &&
        packed_bits(in, counter_count(problem)) >= enough_bits) {
        count->split = count->channels;
        count->channels = 1;
        count->reading |= READ_ALIKE;
    }
}

static void fit_packed(const struct policy_input *in, struct variant *count)
{
    const struct problem *problem = in->problem;
    if (size_is_fixed(in) && cell_samples(in) < (uint64_t)in->tuning->packed_density * key_count(problem) &&
        problem->strategy == VKHIST_STRATEGY_AUTO) {
        fit_hot_keys(in, count, 0);
        return;
    }
    share_out_keys(in, count);
    const uint32_t keys = counter_count(problem) * count->channels;
    count->bits = packed_bits(in, keys);
    fit_hot_keys(in, count, packed_words(keys, count->bits));
    if ((problem->stored.size == 2 || is_joint(problem)) && !vkhist_has_small_cells(in) &&
        !transform_fills_registers(in))
        fit_pages(in, count, keys);
}

/* ---- partition ---- */

/* The largest that still fits a hot-key cache, with a bucket for each invocation. */
static uint32_t partition_workgroup_size(const struct policy_input *in)
{
    uint32_t size = workgroup_size(in);
    while (GATHER_WORDS(size, size) + MIN_HOT_KEY_SLOTS > max_shared_words(in))
        size /= 2;
    return size;
}

/* Entry 0 is padding. */
static uint32_t bucket_keys(const struct policy_input *in)
{
    return min_u32(max_shared_words(in), MAX_ENTRIES) - 1;
}

static uint32_t most_partition_keys(const struct policy_input *in)
{
    return partition_workgroup_size(in) * bucket_keys(in);
}

static void fit_partition(const struct policy_input *in, struct variant *count)
{
    count->workgroup_size = partition_workgroup_size(in);
    count->buckets = min_u32(in->tuning->min_buckets, count->workgroup_size);
    while (count->buckets * bucket_keys(in) < key_count(in->problem))
        count->buckets *= 2;
    fit_hot_keys(in, count, GATHER_WORDS(count->workgroup_size, count->buckets));
}

static struct variant partition_drain(const struct policy_input *in, const struct variant *count)
{
    return (struct variant){
        .kernel = "drain",
        .workgroup_size = count->workgroup_size,
        .channels = count->channels,
        .shared_words = stepped_words(in, 1 + divide_up(key_count(in->problem), count->buckets)),
        .buckets = count->buckets,
    };
}

/* ---- The table ---- */

static const struct strategy strategies[] = {
    [VKHIST_STRATEGY_AUTO] = {.name = "auto"},
    [VKHIST_STRATEGY_PRIVATE] = {.name = "private",
                                 .counts = {"private", .most_keys = most_private_keys, .fit = fit_private},
                                 .weights = {"weights_private", .most_keys = vkhist_most_private_weights,
                                             .fit = vkhist_fit_private_weights},
                                 .has_copies = true,
                                 .reads_images = true,
                                 .takes_cells = true},
    [VKHIST_STRATEGY_CACHE] = {.name = "cache", .counts = {"cache", .fit = fit_cache}, .takes_cells = true},
    [VKHIST_STRATEGY_GLOBAL] = {.name = "global",
                                .counts = {"global", .fit = fit_global},
                                .weights = {"weights_global", .fit = vkhist_fit_global_weights},
                                .reads_images = true,
                                .takes_cells = true},
    [VKHIST_STRATEGY_PACKED] = {.name = "packed",
                                .counts = {"packed", .fit = fit_packed},
                                .reads_images = true,
                                .takes_cells = true},
    [VKHIST_STRATEGY_PARTITION] = {.name = "partition",
                                   .counts = {"partition", most_partition_keys, fit_partition,
                                              partition_drain},
                                   .weights = {"weights_sort", vkhist_most_sorted_weights,
                                               vkhist_fit_sorted_weights, vkhist_weights_drain}},
    [VKHIST_STRATEGY_CPU] = {.name = "cpu"},
    [VKHIST_STRATEGY_SUBGROUP] = {.name = "subgroup",
                                  .counts = {"private", .most_keys = most_copied_keys, .fit = fit_subgroup},
                                  .reads_images = true,
                                  .takes_cells = true,
                                  .needs_subgroups = true,
                                  .has_copies = true},
};

const struct strategy *vkhist_strategy_of(vkhist_strategy strategy)
{
    return (unsigned)strategy < COUNT_OF(strategies) ? &strategies[strategy] : NULL;
}

vkhist_status vkhist_strategy_check(vkhist_strategy strategy)
{
    const struct strategy *row = vkhist_strategy_of(strategy);
    if (strategy != VKHIST_STRATEGY_AUTO && !(row && row->counts.kernel))
        return INVALID("desc.strategy is %d; it must be a vkhist_strategy other than VKHIST_STRATEGY_CPU",
                       (int)strategy);
    return SUCCESS;
}

vkhist_status vkhist_strategy_fit(const struct policy_input *in, vkhist_strategy strategy,
                                  struct variant *count, struct variant *drain)
{
    const struct problem *problem = in->problem;
    const struct strategy *row = &strategies[strategy];
    const struct strategy_method *method = is_weighted(problem) ? &row->weights : &row->counts;
    if (row->needs_subgroups && !vkhist_can_merge(in->facts))
        return UNSUPPORTED("the %s strategy needs subgroup vote and ballot, which this device lacks",
                           row->name);
    if (!method->kernel)
        return UNSUPPORTED("the %s strategy takes no weights", row->name);
    if ((problem->cells > 1 || has_tiles(problem)) && !row->takes_cells)
        return UNSUPPORTED("the %s strategy takes no tiles, and one image", row->name);
    if (reads_image(problem) && !row->reads_images)
        return UNSUPPORTED("the %s strategy does not read a VkImage", row->name);
    if ((loads_planes(problem) || is_mosaic(problem)) && method->drain)
        return UNSUPPORTED("the %s strategy does not read planes, of Y'CbCr or others, nor a mosaic",
                           row->name);
    const uint32_t most_keys = method->most_keys ? method->most_keys(in) : UINT32_MAX;
    if (key_count(problem) > most_keys)
        return UNSUPPORTED("the %s strategy holds at most %" PRIu32
                           " bins a channel in this device's %" PRIu32
                           " bytes of shared memory, not %" PRIu32,
                           row->name, most_keys / problem->histograms - OUTSIDE_COUNTERS,
                           in->facts->shared_size, problem->bins);
    *count = vkhist_counting_variant(in);
    count->kernel = method->kernel;
    method->fit(in, count);
    *drain = method->drain ? method->drain(in, count) : (struct variant){0};
    return SUCCESS;
}
