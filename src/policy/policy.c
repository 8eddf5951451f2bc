#include "policy/policy.h"

#include "base/numbers.h"
#include "base/status.h"
#include "binning/fixed_scale.h"
#include "binning/table.h"
#include "policy/post.h"

#include <inttypes.h>

/* lavapipe silently ends an invocation's loops after 65535 rounds in all. A vector costs up to 17, or 128
 * behind a sieve; searches, weights and surveys can cost several hundred. On a GPU the bound only keeps
 * workgroups short. */
#define MAX_ITEMS 2048
#define MAX_HOT_KEY_ITEMS_IN_SOFTWARE 256
#define MAX_COSTLY_ITEMS_IN_SOFTWARE 64

/* Keeps the shaders' 32-bit byte addresses and item counts clear of wrapping. */
#define MAX_PIECE_SIZE (UINT64_C(1) << 31)

#define MAX_SHORT_GROUP_BINS 1024

#define MAX_TALLY_SIZE 16384

/* The partition's second dispatch clears and flushes every key. */
#define MIN_PARTITION_DENSITY 2

/* As many as run at once. */
static uint32_t resident_groups(const vkhist_facts *facts, const struct tuning *tuning,
                                const struct variant *variant)
{
    uint32_t per_unit = tuning->unit_invocations / variant->workgroup_size;
    /* A survey needs many registers. On an H100, the second wave that that would cause costs 2%. */
    if (variant->kernel == KERNEL_SURVEY || variant->kernel == KERNEL_SURVEY_PIXELS)
        per_unit /= 2;
    if (variant->shared_words != 0)
        per_unit = min_u32(per_unit, tuning->unit_shared / WORD_SIZE / variant->shared_words);
    uint32_t units = facts->compute_units ? facts->compute_units : tuning->assumed_units;
    return (uint32_t)min_u64(units * max_u64(per_unit, 1), facts->max_workgroups);
}

/* Many brief workgroups can read memory faster than one wave of long ones. But each has to clear and flush,
 * which pays only in a kernel with time to spare: on an H100 it made RGB8 and scaled bins over 10% slower. */
static uint32_t short_group_items(const struct tuning *tuning, const struct problem *problem,
                                  const struct variant *count)
{
    bool light = count->kernel == KERNEL_PRIVATE && !count->tabled && problem->type.size == WORD_SIZE &&
                 problem->channels == 1 && problem->bins <= MAX_SHORT_GROUP_BINS &&
                 vkhist_fixed_scale(&problem->axis[0], problem->type, problem->bins).scale.shift != NO_SHIFT;
    return light ? tuning->short_group_items : 0;
}

static uint32_t max_items(const vkhist_facts *facts, const struct choice *choice)
{
    const struct variant *count = &choice->steps[STEP_COUNT];
    /* A virtual GPU may have lavapipe behind it, and then keeps its name. */
    if (facts->kind != VKHIST_DEVICE_SOFTWARE && !strstr(facts->name, "llvmpipe"))
        return MAX_ITEMS;
    if (count->tabled || reads_pixels(count) || takes_step(choice, STEP_REDUCE))
        return MAX_COSTLY_ITEMS_IN_SOFTWARE;
    return count->kernel == KERNEL_PACKED || count->kernel == KERNEL_PARTITION ? MAX_HOT_KEY_ITEMS_IN_SOFTWARE
                                                                               : MAX_ITEMS;
}

/* Cuts the pieces down to what one wave of workgroups can queue in the scratch. */
static vkhist_status fit_queues(const struct problem *problem, struct choice *choice)
{
    const struct variant *count = &choice->steps[STEP_COUNT];
    const uint32_t full_groups = choice->full_groups[STEP_COUNT];
    uint64_t wave = (uint64_t)full_groups * count->workgroup_size * choice->max_items / problem->histograms;
    uint64_t room = min_u64(problem->max_scratch_size, choice->usable_range);
    /* One tile: pieces with less would be too many, and mostly overhead. */
    uint64_t least = min_u64((uint64_t)count->workgroup_size * BATCH_SAMPLES / problem->histograms,
                             vkhist_cell_pixels(problem));
    uint64_t needed = vkhist_queues_for(count, full_groups, least).size;
    if (needed > problem->max_scratch_size)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.max_scratch_size is %" PRIu32 "; the partition strategy needs at least %" PRIu64
                    " bytes",
                    problem->max_scratch_size, needed);
    if (needed > choice->usable_range)
        return FAIL(VKHIST_UNSUPPORTED,
                    "the partition strategy needs %" PRIu64
                    " bytes of scratch, more than a buffer range holds",
                    needed);
    vkhist_policy_shorten(choice, problem, vkhist_queues_reach(count, full_groups, wave, room));
    return SUCCESS;
}

static vkhist_status check_strategy(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, vkhist_strategy strategy)
{
    const char *name = vkhist_strategy_name(strategy);
    if (is_weighted(problem) && (strategy == VKHIST_STRATEGY_CACHE || strategy == VKHIST_STRATEGY_PACKED))
        return FAIL(VKHIST_UNSUPPORTED, "the %s strategy takes no weights", name);
    if (problem->cells > 1 && strategy == VKHIST_STRATEGY_PARTITION)
        return FAIL(VKHIST_UNSUPPORTED, "the %s strategy takes no tiles, and one image", name);
    if (reads_image(problem) && (strategy == VKHIST_STRATEGY_CACHE || strategy == VKHIST_STRATEGY_PARTITION))
        return FAIL(VKHIST_UNSUPPORTED, "the %s strategy does not read a VkImage", name);
    if (problem->operation == VKHIST_CLAHE && strategy == VKHIST_STRATEGY_PARTITION)
        return FAIL(VKHIST_UNSUPPORTED, "the %s strategy takes no mirrored tiles", name);
    uint32_t most_bins = vkhist_most_bins(facts, tuning, problem, strategy);
    if (problem->bins > most_bins)
        return FAIL(VKHIST_UNSUPPORTED,
                    "the %s strategy holds at most %" PRIu32 " bins a channel in this device's %" PRIu32
                    " bytes of shared memory, not %" PRIu32,
                    name, most_bins, facts->shared_size, problem->bins);
    return SUCCESS;
}

/* Only a kernel that reads vectors can count the channels in several passes. */
static vkhist_status check_buffers(const vkhist_facts *facts, const struct problem *problem,
                                   const struct choice *choice)
{
    const struct layout *layout = &choice->layout;
    const bool counts_pixels = reads_pixels(&choice->steps[STEP_COUNT]);
    uint64_t shown = !counts_pixels         ? (uint64_t)layout->stride * WORD_SIZE
                     : is_weighted(problem) ? layout->size - layout->counts
                                            : layout->ranges - layout->counts;
    if (problem->operation != VKHIST_COUNT_ONLY || problem->flags & (VKHIST_CUMULATIVE | VKHIST_OTSU))
        shown = layout->size;
    shown = max_u64(max_u64(shown, layout->size - layout->ranges), vkhist_table_bound(problem));
    if (shown > choice->usable_range)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.bins is %" PRIu32 " in %" PRIu64 " histograms; their %" PRIu64
                    " bytes do not fit in a buffer range of %" PRIu64 " bytes",
                    problem->bins, histogram_count(problem), shown, facts->max_buffer_range);
    if ((counts_pixels || reads_pixels(&choice->steps[STEP_REDUCE])) && facts->max_buffers < BINDING_COUNT)
        return FAIL(VKHIST_UNSUPPORTED,
                    "this description needs %d storage buffers in a shader, and the device allows %" PRIu32,
                    BINDING_COUNT, facts->max_buffers);
    return SUCCESS;
}

static void choose_steps(const vkhist_facts *facts, const struct tuning *tuning,
                         const struct problem *problem, struct choice *choice)
{
    struct variant *steps = choice->steps;
    const bool automatic = vkhist_has_automatic_range(problem);
    steps[STEP_CLEAR] = vkhist_task_variant(facts, tuning, problem, KERNEL_CLEAR);
    if (problem->histograms != 0)
        steps[STEP_COUNT] = vkhist_count_variant(facts, tuning, problem, choice->strategy);
    if (choice->strategy == VKHIST_STRATEGY_PARTITION)
        steps[STEP_DRAIN] = vkhist_drain_variant(facts, tuning, problem, &steps[STEP_COUNT]);
    if (automatic || problem->flags & VKHIST_STATS)
        steps[STEP_REDUCE] = vkhist_reduce_variant(facts, tuning, problem);
    if (automatic)
        steps[STEP_RANGE] = vkhist_task_variant(facts, tuning, problem, KERNEL_RANGE);
    if (problem->flags & VKHIST_COUNTS_64)
        steps[STEP_WIDEN] = vkhist_task_variant(facts, tuning, problem, KERNEL_WIDEN);
    if (problem->flags & VKHIST_STATS)
        steps[STEP_STATS] = vkhist_task_variant(facts, tuning, problem, KERNEL_STATS);
    if (is_weighted(problem))
        steps[STEP_TOTAL] = vkhist_task_variant(facts, tuning, problem, KERNEL_WEIGH_TOTAL);
    vkhist_choose_post_steps(facts, tuning, problem, steps);
}

static void choose_state(const struct problem *problem, struct choice *choice)
{
    const struct variant *steps = choice->steps;
    if (!steps[STEP_COUNT].tabled && !reads_pixels(&steps[STEP_COUNT]) &&
        !reads_pixels(&steps[STEP_REDUCE]) && !takes_step(choice, STEP_QUANTILES) &&
        !takes_step(choice, STEP_APPLY))
        return;
    /* The exposure's kernel empties a tally, so it must be the only one that wants the counts. With more
     * bins, or global atomics, the tally would take too much of the scarce memory that it is in, or of its
     * time. */
    if (takes_step(choice, STEP_EXPOSE) && choice->strategy == VKHIST_STRATEGY_PRIVATE &&
        choice->layout.size == choice->layout.ranges && choice->layout.size <= MAX_TALLY_SIZE)
        choice->tally_size = choice->layout.size;
    choice->state_size = round_up(vkhist_table_bound(problem), choice->alignment) + choice->tally_size;
}

/* A correction reads and writes its pixels in one dispatch each. */
static vkhist_status check_one_piece(const vkhist_facts *facts, const struct problem *problem,
                                     const struct choice *choice)
{
    const struct part_limits limits = {.pixels = UINT64_MAX, .span = choice->piece.span};
    if (corrects(problem) && vkhist_part_count(&problem->view, limits) > 1)
        return FAIL(VKHIST_UNSUPPORTED,
                    "a recorded correction needs its buffers within one buffer range of %" PRIu64 " bytes",
                    facts->max_buffer_range);
    return SUCCESS;
}

static vkhist_status choose_with(const vkhist_facts *facts, const struct tuning *tuning,
                                 const struct problem *problem, vkhist_strategy strategy,
                                 struct choice *choice)
{
    if (problem->histograms != 0)
        TRY(check_strategy(facts, tuning, problem, strategy));
    /* A descriptor starts up to one alignment before its data, and ends on a whole word. */
    const uint32_t alignment = (uint32_t)max_u64(facts->offset_alignment, VECTOR_SIZE);
    *choice = (struct choice){
        .strategy = strategy,
        .layout = vkhist_layout_for(problem, tuning->line_size),
        .max_groups = facts->max_workgroups,
        .alignment = alignment,
        .usable_range = min_u64(facts->max_buffer_range, MAX_PIECE_SIZE) - alignment - WORD_SIZE,
    };
    choose_steps(facts, tuning, problem, choice);
    TRY(check_buffers(facts, problem, choice));
    choose_state(problem, choice);

    choice->pass_channels =
        (uint32_t)min_u64(problem->histograms, choice->usable_range / WORD_SIZE / choice->layout.stride);
    choice->max_items = max_items(facts, choice);
    choice->short_group_items = short_group_items(tuning, problem, &choice->steps[STEP_COUNT]);
    choice->piece.span = choice->usable_range;
    for (enum step step = 0; step < STEPS; step++) {
        if (!takes_step(choice, step))
            continue;
        choice->full_groups[step] = resident_groups(facts, tuning, &choice->steps[step]);
        if (step == STEP_COUNT || step == STEP_REDUCE)
            choice->piece.span =
                min_u64(choice->piece.span, (uint64_t)facts->max_workgroups *
                                                choice->steps[step].workgroup_size * choice->max_items);
    }
    choice->piece.pixels =
        reads_image(problem) ? UINT32_MAX : choice->piece.span / pixel_size_in(&problem->view, SAMPLES);
    TRY(check_one_piece(facts, problem, choice));
    return strategy == VKHIST_STRATEGY_PARTITION ? fit_queues(problem, choice) : SUCCESS;
}

static bool partition_pays(const vkhist_facts *facts, const struct tuning *tuning,
                           const struct problem *problem)
{
    struct choice choice;
    return choose_with(facts, tuning, problem, VKHIST_STRATEGY_PARTITION, &choice).code == VKHIST_OK &&
           min_u64(choice.piece.pixels * problem->histograms, sample_count(problem)) >=
               max_u64(tuning->partition_samples, (uint64_t)MIN_PARTITION_DENSITY * key_count(problem));
}

static vkhist_strategy best_strategy(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem)
{
    if (problem->histograms == 0)
        return VKHIST_STRATEGY_PRIVATE;
    if (problem->type.size > 1 && !may_be_resized(problem) &&
        sample_count(problem) * problem->cells <= tuning->tiny_samples)
        return VKHIST_STRATEGY_GLOBAL;
    if (problem->bins <= vkhist_most_bins(facts, tuning, problem, VKHIST_STRATEGY_PRIVATE))
        return VKHIST_STRATEGY_PRIVATE;
    if (tuning->global_atomics)
        return VKHIST_STRATEGY_GLOBAL;
    if (is_weighted(problem))
        return partition_pays(facts, tuning, problem) ? VKHIST_STRATEGY_PARTITION : VKHIST_STRATEGY_GLOBAL;
    if (vkhist_count_variant(facts, tuning, problem, VKHIST_STRATEGY_PACKED).bits >= tuning->packed_bits)
        return VKHIST_STRATEGY_PACKED;
    return partition_pays(facts, tuning, problem) ? VKHIST_STRATEGY_PARTITION : VKHIST_STRATEGY_PACKED;
}

vkhist_status vkhist_policy_choose(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, struct choice *choice)
{
    vkhist_strategy strategy = problem->strategy;
    if (strategy == VKHIST_STRATEGY_AUTO)
        strategy = best_strategy(facts, tuning, problem);
    return choose_with(facts, tuning, problem, strategy, choice);
}

void vkhist_policy_shorten(struct choice *choice, const struct problem *problem, uint64_t pixels)
{
    if (choice->strategy != VKHIST_STRATEGY_PARTITION)
        return;
    choice->piece.pixels = min_u64(choice->piece.pixels, pixels);
    choice->queues = vkhist_queues_for(&choice->steps[STEP_COUNT], choice->full_groups[STEP_COUNT],
                                       min_u64(choice->piece.pixels, vkhist_cell_pixels(problem)));
}
