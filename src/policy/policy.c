#include "policy/policy.h"

#include "base/numbers.h"
#include "base/status.h"
#include "binning/fixed_scale.h"
#include "binning/table.h"
#include "policy/features.h"
#include "policy/strategies.h"

/* lavapipe silently ends an invocation's loops after 65535 rounds in all. Four pixels cost up to 128 of
 * those; with searches, weights, statistics, merges or misses, several hundred. On a GPU the bound only keeps
 * workgroups short. */
#define MAX_ITEMS 2048
#define MAX_ITEMS_IN_SOFTWARE 128
#define MAX_COSTLY_ITEMS_IN_SOFTWARE 32

/* Keeps the shaders' 32-bit byte addresses and item counts clear of wrapping. */
#define MAX_PIECE_SIZE (UINT64_C(1) << 31)

#define MAX_SHORT_GROUP_BINS 1024

#define MAX_TALLY_SIZE 32768

/* Each takes 1 KiB, which many small tiles with few bins could not afford. */
#define MAX_HISTOGRAMS_OF_CODES 4096

/* The partition's second dispatch clears and flushes every key. */
#define MIN_PARTITION_DENSITY 2

/* The workgroups of a step that run at once. */
static uint32_t resident_groups(const struct policy_input *in, const struct choice *choice, enum step step)
{
    const struct tuning *tuning = in->tuning;
    const struct variant *variant = &choice->steps[step];
    uint32_t per_unit = tuning->unit_invocations / variant->workgroup_size;
    /* The reduction needs many registers. On an H100, the second wave that that would cause costs 2%. */
    if (step == STEP_REDUCE)
        per_unit /= 2;
    if (variant->shared_words != 0)
        per_unit = min_u32(per_unit, tuning->unit_shared / WORD_SIZE / variant->shared_words);
    return (uint32_t)min_u64(compute_units(in) * max_u64(per_unit, 1), in->facts->max_workgroups);
}

/* Many short workgroups can read memory faster than one wave of long ones. But each has to clear and flush,
 * which pays only in a kernel with time to spare: on an H100 it made RGB8 and scaled bins over 10% slower. */
static uint32_t short_group_items(const struct policy_input *in, const struct choice *choice)
{
    const struct problem *problem = in->problem;
    const struct variant *count = &choice->steps[STEP_COUNT];
    const bool is_cheap =
        choice->strategy == VKHIST_STRATEGY_PRIVATE && count->reading & READ_PLAIN &&
        count->binning == BIN_BY_SCALE && problem->type.size == WORD_SIZE && problem->channels == 1 &&
        problem->bins <= MAX_SHORT_GROUP_BINS &&
        vkhist_fixed_scale(&problem->axis[0], problem->type, problem->bins).scale.shifted_end != 0;
    return is_cheap ? in->tuning->short_group_items : 0;
}

static uint32_t max_items(const vkhist_facts *facts, const struct choice *choice)
{
    const struct variant *count = &choice->steps[STEP_COUNT];
    /* A virtual GPU may have lavapipe behind it, and then keeps its name. */
    if (facts->kind != VKHIST_DEVICE_SOFTWARE && !strstr(facts->name, "llvmpipe"))
        return MAX_ITEMS;
    const bool is_costly = count->binning != BIN_BY_SCALE || count->weight_size != 0 ||
                           takes_step(choice, STEP_REDUCE) || count->features & FEATURE_SUBGROUPS ||
                           (count->slots != 0 && count->channels > 1);
    return is_costly ? MAX_COSTLY_ITEMS_IN_SOFTWARE : MAX_ITEMS_IN_SOFTWARE;
}

/* Cuts the pieces down to what one wave of workgroups can queue in the scratch. */
static vkhist_status fit_queues(const struct policy_input *in, struct choice *choice)
{
    const struct problem *problem = in->problem;
    const struct variant *count = &choice->steps[STEP_COUNT];
    const uint32_t full_groups = choice->full_groups[STEP_COUNT];
    const uint64_t pixels = tile_pixels(problem, in->geometry);
    /* One batch: smaller pieces would be too many, and mostly overhead. */
    const uint64_t least =
        min_u64((uint64_t)count->workgroup_size * BATCH_SAMPLES / problem->histograms, pixels);
    const uint64_t needed = vkhist_queues_for(count, full_groups, least).size;
    if (needed > problem->max_scratch_size)
        return UNSUPPORTED("desc.max_scratch_size is %" PRIu32
                           "; the partition strategy needs at least %" PRIu64 " bytes",
                           problem->max_scratch_size, needed);
    if (needed > choice->usable_range)
        return UNSUPPORTED("the partition strategy needs %" PRIu64
                           " bytes of scratch, more than a buffer range holds",
                           needed);
    const uint64_t wave = (uint64_t)full_groups * count->workgroup_size * choice->max_items * LOAD_PIXELS;
    const uint64_t most_size = min_u64(problem->max_scratch_size, choice->usable_range);
    vkhist_policy_shorten(choice, min_u64(pixels, vkhist_queues_reach(count, full_groups, wave, most_size)));
    return SUCCESS;
}

/* Only a plain variant can count the channels in several passes. */
static vkhist_status check_buffers(const struct policy_input *in, const struct choice *choice)
{
    const struct problem *problem = in->problem;
    const struct layout *layout = &choice->layout;
    const bool takes_passes = !reads_by_table(&choice->steps[STEP_COUNT]);
    uint64_t bound = takes_passes           ? (uint64_t)layout->stride * WORD_SIZE
                     : is_weighted(problem) ? layout->size - layout->counts
                                            : layout->ranges - layout->counts;
    if (!only_counts(problem) || problem->flags & (VKHIST_CUMULATIVE | VKHIST_OTSU))
        bound = layout->gain + WORD_SIZE;
    const uint64_t stats_size = (layout->sums - layout->stats) + (layout->target - layout->stats_state);
    if (stats_size > choice->usable_range)
        return UNSUPPORTED("the statistics of %" PRIu64 " tiles or images take %" PRIu64
                           " bytes, which do not fit in a buffer range of %" PRIu64 " bytes",
                           problem->cells, stats_size, in->facts->max_buffer_range);
    bound = max_u64(max_u64(bound, layout->size - layout->ranges), vkhist_table_bound(problem));
    if (bound > choice->usable_range)
        return UNSUPPORTED("desc.bins is %" PRIu32 " in %" PRIu64
                           " histograms, for the channels of all the tiles and images; their %" PRIu64
                           " bytes do not fit in a buffer range of %" PRIu64 " bytes",
                           problem->bins, histogram_count(problem), bound, in->facts->max_buffer_range);
    if ((problem->flags & VKHIST_MASKED || (is_weighted(problem) && !reads_image(problem))) &&
        in->facts->max_buffers < BUFFER_BINDINGS)
        return UNSUPPORTED(
            "this description needs %d storage buffers in a shader, and the device allows %" PRIu32,
            BUFFER_BINDINGS, in->facts->max_buffers);
    return SUCCESS;
}

static bool needs_table(const struct problem *problem, const struct choice *choice)
{
    const struct variant *steps = choice->steps;
    return steps[STEP_COUNT].binning != BIN_BY_SCALE || reads_by_table(&steps[STEP_COUNT]) ||
           reads_by_table(&steps[STEP_REDUCE]) || (folds_codes(choice) && problem->histograms != 0) ||
           problem->fraction_count != 0 || takes_step(choice, STEP_APPLY);
}

/* The exposure's kernel empties a tally, so it must be the only one that wants the counts and the sums. A
 * tally lives in memory that is both device-local and mappable, which is scarce: too scarce for many bins,
 * and too slow for any strategy that has no private copies. */
static uint64_t tally_size(const struct choice *choice)
{
    const struct layout *layout = &choice->layout;
    const uint64_t size = layout->ranges + (layout->size - layout->limbs);
    const bool is_alone = layout->sums == layout->ranges && layout->limbs == layout->cumulative &&
                          !takes_step(choice, STEP_TOTAL);
    return takes_step(choice, STEP_EXPOSE) && is_alone && choice->steps[STEP_COUNT].copies != 0 &&
                   size <= MAX_TALLY_SIZE
               ? size
               : 0;
}

static void choose_state(const struct problem *problem, struct choice *choice)
{
    const struct layout *layout = &choice->layout;
    if (needs_table(problem, choice)) {
        choice->tally_size = tally_size(choice);
        choice->state_size = round_up(vkhist_table_bound(problem), choice->alignment) + choice->tally_size;
    }
    choice->can_clear_itself = vkhist_strategy_of(choice->strategy)->has_copies && choice->tally_size == 0 &&
                               layout->size == layout->ranges - layout->counts &&
                               layout->size <= choice->usable_range;
}

/* Bytes need no second read for their range or their statistics. */
static bool fold_pays(const struct policy_input *in, const struct choice *choice)
{
    const struct problem *problem = in->problem;
    return choice->strategy == VKHIST_STRATEGY_PRIVATE && vkhist_counts_bytes(problem) && reduces(problem) &&
           !meters(problem) && problem->cells * problem->axes <= MAX_HISTOGRAMS_OF_CODES &&
           vkhist_layout_for(problem, in->tuning->line_size, true).size <= choice->usable_range;
}

/* A piece must fit in a descriptor, and in the largest grid. */
static vkhist_status choose_pieces(const struct policy_input *in, struct choice *choice)
{
    struct part_limits *piece = &choice->piece;
    piece->span = choice->usable_range;
    for (const struct variant *step = choice->steps; step < choice->steps + STEPS; step++) {
        if (step->reads_input)
            piece->span = min_u64(piece->span, (uint64_t)(choice->max_groups / step->split) *
                                                   step->workgroup_size * choice->max_items);
    }
    piece->pixels = reads_image(in->problem) ? UINT32_MAX : piece->span / loaded_size(in->problem);
    /* A correction reads and writes its pixels in one dispatch each. */
    if (corrects(in->problem) &&
        vkhist_part_count(&in->geometry->view, (struct part_limits){UINT64_MAX, piece->span}) > 1)
        return UNSUPPORTED("a recorded correction needs its buffers within one buffer range of %" PRIu64
                           " bytes",
                           in->facts->max_buffer_range);
    if (loads_planes(in->problem) &&
        (vkhist_samples_reach(in->problem, in->geometry) > choice->usable_range ||
         (!reads_image(in->problem) && vkhist_part_count(&in->geometry->view, *piece) > 1)))
        return UNSUPPORTED(
            "a recording of Y'CbCr or VKHIST_PLANAR needs its buffers within one buffer range of %" PRIu64
            " bytes",
            in->facts->max_buffer_range);
    return takes_step(choice, STEP_DRAIN) ? fit_queues(in, choice) : SUCCESS;
}

static vkhist_status choose_with(const struct policy_input *in, vkhist_strategy strategy,
                                 struct choice *choice)
{
    const struct problem *problem = in->problem;
    /* A descriptor starts up to one alignment before its data, and ends on a whole word. */
    const uint32_t alignment = (uint32_t)max_u64(in->facts->offset_alignment, VECTOR_SIZE);
    *choice = (struct choice){
        .strategy = strategy,
        .max_groups = in->facts->max_workgroups,
        .alignment = alignment,
        .usable_range = min_u64(in->facts->max_buffer_range, MAX_PIECE_SIZE) - alignment - WORD_SIZE,
    };
    const bool folds = fold_pays(in, choice);
    struct variant *count = &choice->steps[STEP_COUNT];
    choice->layout = vkhist_layout_for(problem, in->tuning->line_size, folds);
    if (problem->histograms != 0 || folds)
        TRY(vkhist_strategy_fit(in, strategy, count, &choice->steps[STEP_DRAIN]));
    count->options |= folds ? OPTION_CODES : 0;
    vkhist_choose_steps(in, choice->steps);
    for (enum step step = 0; step < STEPS; step++)
        choice->steps[step].features |= takes_step(choice, step) ? vkhist_common_features(in->facts) : 0;
    TRY(check_buffers(in, choice));
    choose_state(problem, choice);

    choice->pass_channels =
        (uint32_t)min_u64(problem->histograms, choice->usable_range / WORD_SIZE / choice->layout.stride);
    choice->max_items = max_items(in->facts, choice);
    choice->short_group_items = short_group_items(in, choice);
    for (enum step step = 0; step < STEPS; step++)
        choice->full_groups[step] = takes_step(choice, step) ? resident_groups(in, choice, step) : 0;
    return choose_pieces(in, choice);
}

static bool partition_pays(const struct policy_input *in)
{
    struct choice choice;
    return choose_with(in, VKHIST_STRATEGY_PARTITION, &choice).code == VKHIST_OK &&
           choice.piece.pixels * in->problem->histograms >=
               max_u64(in->tuning->partition_samples,
                       (uint64_t)MIN_PARTITION_DENSITY * key_count(in->problem));
}

/* Whether the private strategy's lanes would share copies, where a subgroup could merge their keys. The
 * kernels for bytes and for weights have no such variant, and a strip shares its copies out to its tiles. */
static bool lanes_collide(const struct policy_input *in, const struct variant *count)
{
    return vkhist_merges_keys(in) && count->copies < in->tuning->colliding_lanes && count->strip <= 1 &&
           strcmp(count->kernel, vkhist_strategy_of(VKHIST_STRATEGY_SUBGROUP)->counts.kernel) == 0;
}

static vkhist_strategy best_strategy(const struct policy_input *in)
{
    const struct problem *problem = in->problem;
    if (problem->histograms == 0)
        return VKHIST_STRATEGY_PRIVATE;
    if (!vkhist_counts_bytes(problem) && problem->type.size > 1 && size_is_fixed(in) &&
        cell_samples(in) * problem->cells <= in->tuning->tiny_samples)
        return VKHIST_STRATEGY_GLOBAL;
    struct variant count;
    struct variant drain;
    if (vkhist_strategy_fit(in, VKHIST_STRATEGY_PRIVATE, &count, &drain).code == VKHIST_OK)
        return lanes_collide(in, &count) ? VKHIST_STRATEGY_SUBGROUP : VKHIST_STRATEGY_PRIVATE;
    if (in->tuning->global_atomics)
        return VKHIST_STRATEGY_GLOBAL;
    const bool can_pack = vkhist_strategy_fit(in, VKHIST_STRATEGY_PACKED, &count, &drain).code == VKHIST_OK;
    if (can_pack && count.bits >= in->tuning->packed_bits)
        return VKHIST_STRATEGY_PACKED;
    if (partition_pays(in))
        return VKHIST_STRATEGY_PARTITION;
    return can_pack ? VKHIST_STRATEGY_PACKED : VKHIST_STRATEGY_GLOBAL;
}

vkhist_status vkhist_policy_choose(const struct policy_input *in, struct choice *choice)
{
    const vkhist_strategy forced = in->problem->strategy;
    return choose_with(in, forced == VKHIST_STRATEGY_AUTO ? best_strategy(in) : forced, choice);
}

void vkhist_policy_shorten(struct choice *choice, uint64_t pixels)
{
    if (!takes_step(choice, STEP_DRAIN))
        return;
    choice->piece.pixels = min_u64(choice->piece.pixels, pixels);
    choice->queues =
        vkhist_queues_for(&choice->steps[STEP_COUNT], choice->full_groups[STEP_COUNT], choice->piece.pixels);
}
