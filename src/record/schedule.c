#include "record/schedule.h"

#include "policy/grids.h"
#include "record/placement.h"
#include "record/post.h"

static uint64_t piece_count(const struct schedule *schedule)
{
    return vkhist_part_count(&schedule->resources->geometry.view, schedule->choice->piece);
}

/* For a step that reads one piece of the input. */
static struct dispatch begin_reading(const struct schedule *schedule, enum step step, uint64_t index)
{
    const vkhist_buffers *buffers = &schedule->resources->buffers;
    const struct view piece =
        vkhist_part_at(&schedule->resources->geometry.view, schedule->choice->piece, index);
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
    dispatch.piece = index;
    vkhist_bind_plane(schedule, &dispatch, BINDING_SAMPLES, &buffers->samples, &piece, SAMPLES);
    /* For its last scale. A drain's scratch takes this place. */
    if (meters(schedule->problem))
        vkhist_bind(schedule, &dispatch, BINDING_OUTPUT, &buffers->exposure, 0, sizeof(float));
    vkhist_bind_plane(schedule, &dispatch, BINDING_MASK, &buffers->mask, &piece, MASK);
    vkhist_bind_plane(schedule, &dispatch, BINDING_WEIGHTS, &buffers->weights, &piece, WEIGHTS);
    return dispatch;
}

/* For a step that rounds the exact sums at `state` into so many results at `output`. */
static struct dispatch begin_rounding(const struct schedule *schedule, enum step step, uint64_t output,
                                      uint64_t state, uint64_t items)
{
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
    dispatch.push.task.output_start =
        vkhist_bind_results(schedule, &dispatch, output, schedule->choice->layout.size);
    dispatch.push.task.items = (uint32_t)items;
    dispatch.push.results.state = results_word(&dispatch, state);
    dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, step, items);
    return dispatch;
}

static void add_transform(struct schedule *schedule)
{
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_TRANSFORM);
    vkhist_bind_results(schedule, &dispatch, 0, WORD_SIZE);
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_clears(struct schedule *schedule)
{
    const uint64_t size = schedule->choice->layout.size;
    const uint64_t most = schedule->choice->usable_range / WORD_SIZE * WORD_SIZE;
    for (uint64_t first = 0; first < size; first += most) {
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_CLEAR);
        const uint64_t end = min_u64(first + most, size);
        dispatch.push.task.output_start = vkhist_bind_results(schedule, &dispatch, first, end);
        dispatch.push.task.items = (uint32_t)((end - first) / WORD_SIZE);
        dispatch.groups[0] = vkhist_grid_groups(schedule->choice, STEP_CLEAR, dispatch.push.task.items, 1);
        vkhist_dispatch_append(schedule, dispatch);
    }
}

static void add_reduction_pass(struct schedule *schedule, uint64_t state, uint32_t mode)
{
    for (uint64_t piece = 0; piece < piece_count(schedule); piece++) {
        struct dispatch dispatch = begin_reading(schedule, STEP_REDUCE, piece);
        dispatch.push.results.state =
            vkhist_bind_results(schedule, &dispatch, state, schedule->choice->layout.limbs);
        dispatch.push.mode = mode;
        vkhist_dispatch_append(schedule, dispatch);
    }
}

/* A workgroup for each axis of each cell. */
static void add_fold(struct schedule *schedule, uint64_t state, uint32_t mode)
{
    const struct layout *layout = &schedule->choice->layout;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_REDUCE);
    vkhist_bind_results(schedule, &dispatch, 0, layout->size);
    dispatch.push.results.counts = results_word(&dispatch, layout->counts);
    dispatch.push.results.state = results_word(&dispatch, state);
    dispatch.push.task.codes = results_word(&dispatch, layout->codes);
    dispatch.push.mode = mode;
    dispatch.groups[0] = (uint32_t)schedule->problem->cells * schedule->problem->axes;
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_reduction(struct schedule *schedule, uint64_t state, uint32_t mode)
{
    add_reduction_pass(schedule, state, mode);
    if (is_double(schedule->problem->type))
        add_reduction_pass(schedule, state, (mode & MODE_POOLED) | MODE_LOW_WORDS);
}

static void add_ranges(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct layout *layout = &schedule->choice->layout;
    if (folds_codes(schedule->choice))
        add_fold(schedule, layout->range_state, MODE_POOLED);
    else
        add_reduction(schedule, layout->range_state, MODE_POOLED);
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        if (!is_automatic(axis))
            continue;
        struct dispatch dispatch = begin_rounding(
            schedule, STEP_RANGE, layout->ranges + i * sizeof(vkhist_range), layout->range_state, axis->bins);
        dispatch.push.task.axis = i;
        dispatch.push.task.thresholds = schedule->plan->table.head.axes[i].search.thresholds;
        dispatch.push.mode = (problem->shares_axis ? MODE_POOLED : 0) | (is_even(axis) ? 0 : MODE_LOG);
        vkhist_dispatch_append(schedule, dispatch);
    }
}

static void add_window(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct layout *layout = &schedule->choice->layout;
    if (problem->window.is_automatic)
        add_reduction_pass(schedule, layout->range_state, MODE_POOLED);
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_WINDOW);
    dispatch.push.windowing =
        (struct windowing_params){.colours = problem->window.is_automatic ? colour_count(problem) : 0,
                                  .items = (uint32_t)problem->cells * cell_luts(problem)};
    dispatch.push.windowing.luts = vkhist_bind_results(schedule, &dispatch, layout->luts, layout->size);
    dispatch.push.results.state = results_word(&dispatch, layout->range_state);
    dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, STEP_WINDOW, dispatch.push.windowing.items);
    vkhist_dispatch_append(schedule, dispatch);
}

/* The drain has the descriptors of the count before it. */
static void add_drain(struct schedule *schedule, struct dispatch dispatch, uint32_t pass)
{
    const struct choice *choice = schedule->choice;
    dispatch.step = STEP_DRAIN;
    dispatch.pipeline = schedule->plan->pipelines[STEP_DRAIN];
    dispatch.push.drain.pass = pass;
    dispatch.groups[0] =
        is_weighted(schedule->problem) ? choice->full_groups[STEP_DRAIN] : choice->steps[STEP_DRAIN].buckets;
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_count(struct schedule *schedule, uint64_t piece, uint32_t first_channel)
{
    const struct problem *problem = schedule->problem;
    const struct choice *choice = schedule->choice;
    const struct resources *resources = schedule->resources;
    const struct layout *layout = &choice->layout;
    const uint32_t channels = min_u32(choice->pass_channels, problem->histograms - first_channel);
    const uint32_t pass = PASS_OF(first_channel, channels);
    struct dispatch dispatch = begin_reading(schedule, STEP_COUNT, piece);

    const uint64_t channel_size = (uint64_t)layout->stride * WORD_SIZE;
    const uint64_t first = layout->counts + first_channel * channel_size;
    const uint64_t limbs = resources->tally.buffer ? layout->ranges : layout->limbs;
    const uint64_t end = is_weighted(problem) ? limbs + (layout->codes - layout->limbs)
                                              : first + problem->cells * channels * channel_size;
    dispatch.push.results.counts =
        vkhist_bind(schedule, &dispatch, BINDING_COUNTS,
                    resources->tally.buffer ? &resources->tally : &resources->buffers.counts, first, end);
    if (is_weighted(problem))
        dispatch.push.results.state = results_word(&dispatch, limbs);
    if (choice->steps[STEP_COUNT].reading & READ_PLAIN) {
        dispatch.push.input.pass = pass;
        dispatch.push.input.bin = schedule->plan->table.head.axes[0];
    }
    if (takes_step(choice, STEP_DRAIN))
        vkhist_bind(schedule, &dispatch, BINDING_SCRATCH, &resources->buffers.scratch, 0,
                    choice->queues.size);
    vkhist_dispatch_append(schedule, dispatch);
    if (takes_step(choice, STEP_DRAIN))
        add_drain(schedule, dispatch, pass);
}

static void add_counts(struct schedule *schedule)
{
    if (takes_step(schedule->choice, STEP_RANGE))
        add_ranges(schedule);
    if (takes_step(schedule->choice, STEP_WINDOW))
        add_window(schedule);
    for (uint64_t piece = 0; piece < piece_count(schedule); piece++) {
        for (uint32_t channel = 0; channel < schedule->problem->histograms;
             channel += schedule->choice->pass_channels)
            add_count(schedule, piece, channel);
    }
}

/* The same for bytes, from one read. It also leaves the state of the statistics. */
static void add_folded_counts(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    for (uint64_t piece = 0; piece < piece_count(schedule); piece++) {
        struct dispatch dispatch = begin_reading(schedule, STEP_COUNT, piece);
        dispatch.push.results.counts = vkhist_bind_results(schedule, &dispatch, layout->codes, layout->size);
        dispatch.push.results.stride = BYTE_CODES;
        dispatch.push.input.pass = PASS_OF(0, MAX_AXES);
        vkhist_dispatch_append(schedule, dispatch);
    }
    if (takes_step(schedule->choice, STEP_RANGE))
        add_ranges(schedule);
    add_fold(schedule, layout->stats_state,
             MODE_FOLD | (takes_step(schedule->choice, STEP_STATS) ? MODE_MOMENTS : 0));
}

/* Pairs each 32-bit count with `words` of the totals, which start at byte `totals` of the results. */
static void add_totals(struct schedule *schedule, enum step step, uint32_t mode, uint64_t totals,
                       uint64_t words)
{
    const struct layout *layout = &schedule->choice->layout;
    const uint64_t size = layout->ranges - layout->counts;
    const uint64_t most = schedule->choice->usable_range / words / WORD_SIZE * WORD_SIZE;
    for (uint64_t first = 0; first < size && takes_step(schedule->choice, step); first += most) {
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
        const uint64_t end = min_u64(first + most, size);
        dispatch.push.mode = mode;
        dispatch.push.results.counts =
            vkhist_bind_results(schedule, &dispatch, layout->counts + first, layout->counts + end);
        dispatch.push.task.output_start =
            vkhist_bind(schedule, &dispatch, BINDING_OUTPUT, &schedule->resources->buffers.counts,
                        totals + words * first, totals + words * end);
        dispatch.push.task.items = (uint32_t)((end - first) / WORD_SIZE);
        dispatch.groups[0] = vkhist_grid_groups(schedule->choice, step, dispatch.push.task.items, 1);
        vkhist_dispatch_append(schedule, dispatch);
    }
}

static void add_stats(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    if (!folds_codes(schedule->choice))
        add_reduction(schedule, layout->stats_state, MODE_MOMENTS);
    struct dispatch dispatch = begin_rounding(schedule, STEP_STATS, layout->stats, layout->stats_state,
                                              stats_count(schedule->problem));
    /* A row of workgroups for each double of a vkhist_stats. */
    dispatch.groups[1] = STATS_WORDS / 2 - 1;
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_all_steps(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct choice *choice = schedule->choice;
    if (takes_step(choice, STEP_TRANSFORM))
        add_transform(schedule);
    if (!schedule->resources->tally.buffer)
        add_clears(schedule);
    add_totals(schedule, STEP_SATURATE, MODE_SET_ASIDE, choice->layout.size, 1);
    if (folds_codes(choice))
        add_folded_counts(schedule);
    else
        add_counts(schedule);
    add_totals(schedule, STEP_WIDEN, MODE_WIDEN, 0, 2);
    add_totals(schedule, STEP_SATURATE, MODE_SATURATE, choice->layout.size, 1);
    if (takes_step(choice, STEP_STATS))
        add_stats(schedule);
    if (takes_step(choice, STEP_TOTAL))
        vkhist_dispatch_append(schedule,
                               begin_rounding(schedule, STEP_TOTAL, choice->layout.sums, choice->layout.limbs,
                                              histogram_count(problem) * counter_count(problem)));
    vkhist_schedule_post(schedule);
}

size_t vkhist_schedule(const vkhist_plan *plan, const struct resources *resources,
                       struct dispatch *dispatches)
{
    const struct problem *problem = &plan->problem;
    const struct choice *choice = &plan->choice;
    struct schedule schedule = {problem, choice, plan, resources, dispatches, 0};
    if (resources->buffers.table.buffer)
        vkhist_schedule_application(&schedule);
    else
        add_all_steps(&schedule);
    for (size_t i = 0; dispatches && i < schedule.length; i++)
        vkhist_place(&(struct placement){problem, choice, &resources->geometry}, &dispatches[i]);
    return schedule.length;
}
