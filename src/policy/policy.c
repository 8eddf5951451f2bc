#include "policy/policy.h"

#include "axis/line.h"
#include "base/numbers.h"
#include "base/status.h"
#include "params.h"

#include <inttypes.h>

/* lavapipe silently ends an invocation's loops after 65535 rounds in all. A vector costs up to 17, or 128
 * behind a sieve. On a GPU the bound only keeps workgroups short. */
#define MAX_ITEMS 2048
#define MAX_SIEVED_ITEMS_IN_SOFTWARE 256

/* Keeps the shaders' 32-bit byte addresses and item counts clear of wrapping. */
#define MAX_PIECE_SIZE (UINT64_C(1) << 31)

/* With fewer waves of brief workgroups, a last wave that is half empty costs more than they gain. */
#define MIN_BRIEF_WAVES 24
#define MAX_BRIEF_BINS 1024

/* The partition's second dispatch clears and flushes every key. */
#define MIN_PARTITION_DENSITY 2

/* An odd number of lines: with a power of two, the same bin of every channel would share a cache bank. */
static uint32_t padded_stride(uint32_t bins, uint32_t line_size)
{
    uint32_t line_words = line_size / WORD_SIZE;
    return ((uint32_t)divide_up(bins + OUTSIDE_COUNTERS, line_words) | 1) * line_words;
}

/* As many as run at once. */
static uint32_t resident_groups(const vkhist_facts *facts, const struct tuning *tuning,
                                const struct variant *variant)
{
    uint32_t per_unit = tuning->unit_invocations / variant->workgroup_size;
    if (variant->shared_words != 0)
        per_unit = min_u32(per_unit, tuning->unit_shared / WORD_SIZE / variant->shared_words);
    uint32_t units = facts->compute_units ? facts->compute_units : tuning->assumed_units;
    return (uint32_t)min_u64(units * max_u64(per_unit, 1), facts->max_workgroups);
}

/* Many brief workgroups can read memory faster than one wave of long ones. But each has to clear and flush,
 * which pays only in a kernel with time to spare: on an H100 it made RGB8 and scaled bins over 10% slower. */
static uint32_t brief_items(const struct tuning *tuning, const struct problem *problem,
                            const struct variant *count)
{
    bool light = count->kernel == KERNEL_PRIVATE && problem->sample_size == WORD_SIZE &&
                 problem->channels == 1 && problem->axis.bins <= MAX_BRIEF_BINS &&
                 vkhist_axis_line(&problem->axis, largest_sample(problem)).shift != NO_SHIFT;
    return light ? tuning->brief_items : 0;
}

/* Cuts the pieces down to what one wave of workgroups can queue in the scratch. */
static vkhist_status fit_queues(const struct problem *problem, uint64_t usable_range, struct choice *choice)
{
    const struct variant *count = &choice->count;
    uint64_t wave = (uint64_t)choice->full_groups * count->workgroup_size * choice->max_items;
    uint64_t room = min_u64(problem->max_scratch_size, usable_range);
    uint64_t reach = vkhist_queues_reach(count, choice->full_groups, wave, room) / problem->channels;
    /* One tile: pieces with less would be too many, and mostly overhead. */
    uint64_t least = min_u64((uint64_t)count->workgroup_size * TILE_SAMPLES, sample_count(problem));
    uint64_t needed = vkhist_queues_for(count, choice->full_groups, least).size;
    if (needed > problem->max_scratch_size)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.max_scratch_size is %" PRIu32 "; the partition strategy needs at least %" PRIu64
                    " bytes",
                    problem->max_scratch_size, needed);
    if (needed > usable_range)
        return FAIL(VKHIST_UNSUPPORTED,
                    "the partition strategy needs %" PRIu64
                    " bytes of scratch, more than a buffer range holds",
                    needed);
    vkhist_policy_shorten(choice, problem, reach);
    return SUCCESS;
}

static vkhist_status choose_with(const vkhist_facts *facts, const struct tuning *tuning,
                                 const struct problem *problem, vkhist_strategy strategy,
                                 struct choice *choice)
{
    uint32_t most_bins = vkhist_most_bins(facts, tuning, problem, strategy);
    if (problem->axis.bins > most_bins)
        return FAIL(VKHIST_UNSUPPORTED,
                    "the %s strategy holds at most %" PRIu32 " bins a channel in this device's %" PRIu32
                    " bytes of shared memory, not %" PRIu32,
                    vkhist_strategy_name(strategy), most_bins, facts->shared_size, problem->axis.bins);

    /* A descriptor starts up to one alignment before its data, and ends on a whole word. */
    uint32_t alignment = (uint32_t)max_u64(facts->offset_alignment, VECTOR_SIZE);
    uint64_t usable_range = min_u64(facts->max_buffer_range, MAX_PIECE_SIZE) - alignment - WORD_SIZE;
    uint32_t stride = padded_stride(problem->axis.bins, tuning->line_size);
    if (stride > usable_range / WORD_SIZE)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.bins is %" PRIu32 "; their counts do not fit in a buffer range of %" PRIu64
                    " bytes",
                    problem->axis.bins, facts->max_buffer_range);

    struct variant count = vkhist_count_variant(facts, tuning, problem, strategy);
    bool sieved = strategy == VKHIST_STRATEGY_PACKED || strategy == VKHIST_STRATEGY_PARTITION;
    uint32_t max_items =
        sieved && facts->kind == VKHIST_DEVICE_SOFTWARE ? MAX_SIEVED_ITEMS_IN_SOFTWARE : MAX_ITEMS;
    uint64_t piece_size =
        min_u64(usable_range, (uint64_t)facts->max_workgroups * count.workgroup_size * max_items);
    *choice = (struct choice){
        .strategy = strategy,
        .count = count,
        .clear = {.kernel = KERNEL_CLEAR, .workgroup_size = count.workgroup_size},
        .stride = stride,
        .pass_channels = (uint32_t)min_u64(problem->channels, usable_range / WORD_SIZE / stride),
        .full_groups = resident_groups(facts, tuning, &count),
        .max_groups = facts->max_workgroups,
        .max_items = max_items,
        .brief_items = brief_items(tuning, problem, &count),
        .piece_size = piece_size,
        .piece_pixels = piece_size / pixel_size(problem),
        .alignment = alignment,
    };
    if (strategy != VKHIST_STRATEGY_PARTITION)
        return SUCCESS;
    choice->drain = vkhist_drain_variant(facts, problem, &count);
    return fit_queues(problem, usable_range, choice);
}

static vkhist_strategy best_strategy(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem)
{
    if (problem->sample_size > 1 && sample_count(problem) <= tuning->tiny_samples)
        return VKHIST_STRATEGY_GLOBAL;
    if (problem->axis.bins <= vkhist_most_bins(facts, tuning, problem, VKHIST_STRATEGY_PRIVATE))
        return VKHIST_STRATEGY_PRIVATE;
    if (tuning->fast_global_atomics)
        return VKHIST_STRATEGY_GLOBAL;
    if (vkhist_count_variant(facts, tuning, problem, VKHIST_STRATEGY_PACKED).bits >= tuning->packed_bits)
        return VKHIST_STRATEGY_PACKED;
    struct choice partition;
    bool pays =
        choose_with(facts, tuning, problem, VKHIST_STRATEGY_PARTITION, &partition).code == VKHIST_OK &&
        min_u64(partition.piece_pixels, pixel_count(problem)) * problem->channels >=
            max_u64(tuning->partition_samples, (uint64_t)MIN_PARTITION_DENSITY * key_count(problem));
    return pays ? VKHIST_STRATEGY_PARTITION : VKHIST_STRATEGY_PACKED;
}

vkhist_status vkhist_policy_choose(const vkhist_facts *facts, const struct problem *problem,
                                   struct choice *choice)
{
    const struct tuning tuning = vkhist_tuning_for(facts);
    vkhist_strategy strategy = problem->strategy;
    if (strategy == VKHIST_STRATEGY_AUTO)
        strategy = best_strategy(facts, &tuning, problem);
    return choose_with(facts, &tuning, problem, strategy, choice);
}

void vkhist_policy_shorten(struct choice *choice, const struct problem *problem, uint64_t pixels)
{
    if (choice->strategy != VKHIST_STRATEGY_PARTITION)
        return;
    choice->piece_pixels = min_u64(choice->piece_pixels, pixels);
    uint64_t samples = min_u64(choice->piece_pixels, pixel_count(problem)) * problem->channels;
    choice->queues = vkhist_queues_for(&choice->count, choice->full_groups, samples);
}

uint32_t vkhist_policy_groups(const struct choice *choice, uint64_t items)
{
    uint64_t rounds = divide_up(items, choice->count.workgroup_size);
    if (choice->brief_items != 0 && rounds / choice->brief_items / choice->full_groups >= MIN_BRIEF_WAVES)
        return (uint32_t)min_u64(rounds / choice->brief_items, choice->max_groups);
    return (uint32_t)max_u64(min_u64(rounds, choice->full_groups), divide_up(rounds, choice->max_items));
}
