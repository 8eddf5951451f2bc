#include "record/schedule.h"

#include "base/numbers.h"
#include "policy/grids.h"
#include "record/pieces.h"
#include "record/post.h"

/* For a kernel that writes `results` from the `state` behind them. */
static void show_state(const struct schedule *schedule, struct dispatch *dispatch, uint64_t results,
                       uint64_t state)
{
    dispatch->params.task.results =
        vkhist_show_results(schedule, dispatch, results, schedule->choice->layout.size);
    dispatch->params.state = dispatch->params.task.results + (uint32_t)((state - results) / WORD_SIZE);
}

/* Gives the dispatch its input and its grid. A cell's pixels are read by `readers` workgroups each. */
static void read_piece(const struct schedule *schedule, struct dispatch *dispatch, uint64_t index,
                       uint32_t readers)
{
    const struct choice *choice = schedule->choice;
    const vkhist_buffers *buffers = &schedule->resources->buffers;
    const struct view piece = vkhist_part_at(&schedule->view, choice->piece, index);
    const VkBuffer handles[PLANES] = {buffers->samples.buffer, buffers->mask.buffer, buffers->weights.buffer};
    const uint32_t bindings[PLANES] = {BINDING_SAMPLES, BINDING_MASK, BINDING_WEIGHTS};
    for (enum plane_name plane = 0; plane < PLANES; plane++) {
        const struct window window = vkhist_piece_window(choice, &piece, plane);
        if (pixel_size_in(&piece, plane) != 0)
            dispatch->shown[bindings[plane]] =
                (VkDescriptorBufferInfo){handles[plane], window.offset, window.range};
    }
    struct params *params = &dispatch->params;
    if (!reads_pixels(&choice->steps[dispatch->step])) {
        params->load = vkhist_piece_vectors(schedule->problem, choice, &piece);
        params->bin = schedule->plan->table.head.axes[0];
        dispatch->groups[0] = vkhist_grid_groups(choice, dispatch->step,
                                                 (uint64_t)params->load.vectors + params->load.singles, 1);
        return;
    }
    params->piece = vkhist_piece_cells(schedule->problem, choice, &piece);
    const uint64_t cells = params->piece.cells;
    dispatch->groups[0] =
        readers * vkhist_grid_groups(choice, dispatch->step,
                                     vkhist_cell_items(schedule->problem, &params->piece), cells * readers);
    dispatch->groups[2] = (uint32_t)divide_up(cells, MAX_GRID_ROWS);
    dispatch->groups[1] = (uint32_t)divide_up(cells, dispatch->groups[2]);
}

static void add_clears(struct schedule *schedule)
{
    const uint64_t size = schedule->choice->layout.size;
    const uint64_t most = schedule->choice->usable_range / WORD_SIZE * WORD_SIZE;
    for (uint64_t first = 0; first < size; first += most) {
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_CLEAR);
        const uint64_t end = min_u64(first + most, size);
        dispatch.params.task.results = vkhist_show_results(schedule, &dispatch, first, end);
        dispatch.params.task.items = (uint32_t)((end - first) / WORD_SIZE);
        dispatch.groups[0] = vkhist_grid_groups(schedule->choice, STEP_CLEAR, dispatch.params.task.items, 1);
        vkhist_dispatch_append(schedule, &dispatch);
    }
}

static void add_reduction_pass(struct schedule *schedule, uint64_t state, uint32_t mode)
{
    for (uint64_t i = 0; i < vkhist_part_count(&schedule->view, schedule->choice->piece); i++) {
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_REDUCE);
        dispatch.params.state =
            vkhist_show_results(schedule, &dispatch, state, schedule->choice->layout.limbs);
        dispatch.params.mode = mode;
        read_piece(schedule, &dispatch, i, schedule->problem->axes);
        vkhist_dispatch_append(schedule, &dispatch);
    }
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
    add_reduction(schedule, layout->range_state, MODE_POOLED);
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        if (!is_automatic(axis))
            continue;
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_RANGE);
        dispatch.params.task =
            (struct task_params){.items = axis->bins,
                                 .axis = i,
                                 .thresholds = schedule->plan->table.head.axes[i].search.thresholds};
        show_state(schedule, &dispatch, layout->ranges + i * sizeof(vkhist_range), layout->range_state);
        dispatch.params.mode = (problem->shares_axis ? MODE_POOLED : 0) | (is_even(axis) ? 0 : MODE_LOG);
        dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, STEP_RANGE, axis->bins);
        vkhist_dispatch_append(schedule, &dispatch);
    }
}

/* Gives a dispatch the queues, and appends it with the one that drains them. */
static void append_with_drain(struct schedule *schedule, struct dispatch *dispatch)
{
    const struct choice *choice = schedule->choice;
    const bool weighted = is_weighted(schedule->problem);
    const struct piece_params *piece = &dispatch->params.piece;
    struct queue_params *queues = &dispatch->params.queues;
    queues->start = vkhist_show(schedule, &dispatch->shown[BINDING_SCRATCH],
                                &schedule->resources->buffers.scratch, 0, choice->queues.size);
    queues->groups = dispatch->groups[0];
    queues->blocks = weighted ? (uint32_t)vkhist_sorted_batches(&choice->steps[STEP_COUNT],
                                                                (uint64_t)piece->width * piece->height)
                              : choice->queues.blocks;
    vkhist_dispatch_append(schedule, dispatch);

    dispatch->step = STEP_DRAIN;
    dispatch->pipeline = schedule->plan->pipelines[STEP_DRAIN];
    dispatch->groups[0] = weighted ? choice->full_groups[STEP_DRAIN] : choice->steps[STEP_DRAIN].buckets;
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_count(struct schedule *schedule, uint64_t piece, uint32_t first_channel)
{
    const struct problem *problem = schedule->problem;
    const struct layout *layout = &schedule->choice->layout;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_COUNT);
    struct counts_params *counts = &dispatch.params.counts;
    counts->first_channel = first_channel;
    counts->channels = min_u32(schedule->choice->pass_channels, problem->histograms - first_channel);

    const uint64_t channel_size = (uint64_t)layout->stride * WORD_SIZE;
    const uint64_t first = layout->counts + first_channel * channel_size;
    const uint64_t end =
        is_weighted(problem) ? layout->size : first + problem->cells * counts->channels * channel_size;
    const struct resources *resources = schedule->resources;
    counts->start =
        vkhist_show(schedule, &dispatch.shown[BINDING_COUNTS],
                    resources->tally.buffer ? &resources->tally : &resources->buffers.counts, first, end);
    if (is_weighted(problem))
        dispatch.params.state = counts->start + (uint32_t)((layout->limbs - first) / WORD_SIZE);
    if (schedule->plan->table.head.axes[0].search.linear == BY_LOGARITHM &&
        schedule->choice->steps[STEP_COUNT].tabled)
        dispatch.params.mode = MODE_LOG;
    read_piece(schedule, &dispatch, piece, 1);
    if (takes_step(schedule->choice, STEP_DRAIN))
        append_with_drain(schedule, &dispatch);
    else
        vkhist_dispatch_append(schedule, &dispatch);
}

static void add_widening(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    const uint64_t size = layout->ranges - layout->counts;
    const uint64_t most = schedule->choice->usable_range / sizeof(uint64_t) * WORD_SIZE;
    for (uint64_t first = 0; first < size; first += most) {
        struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_WIDEN);
        const uint64_t end = min_u64(first + most, size);
        dispatch.params.counts.start =
            vkhist_show_results(schedule, &dispatch, layout->counts + first, layout->counts + end);
        dispatch.params.task.results = vkhist_show(schedule, &dispatch.shown[BINDING_SCRATCH],
                                                   &schedule->resources->buffers.counts, 2 * first, 2 * end);
        dispatch.params.task.items = (uint32_t)((end - first) / WORD_SIZE);
        dispatch.groups[0] = vkhist_grid_groups(schedule->choice, STEP_WIDEN, dispatch.params.task.items, 1);
        vkhist_dispatch_append(schedule, &dispatch);
    }
}

static void add_finish(struct schedule *schedule, enum step step, uint64_t results, uint64_t state,
                       uint64_t items)
{
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
    show_state(schedule, &dispatch, results, state);
    dispatch.params.task.items = (uint32_t)items;
    dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, step, items);
    dispatch.groups[1] = step == STEP_STATS ? STATS_WORDS / 2 - 1 : 1;
    vkhist_dispatch_append(schedule, &dispatch);
}

size_t vkhist_schedule(const vkhist_plan *plan, const struct resources *resources,
                       struct dispatch *dispatches)
{
    const struct problem *problem = &plan->problem;
    const struct choice *choice = &plan->choice;
    const struct layout *layout = &choice->layout;
    struct schedule schedule = {problem, choice, plan, resources, resources->view, dispatches, 0};
    schedule.view.planes[SAMPLES].offset += resources->buffers.samples.offset;
    schedule.view.planes[MASK].offset += resources->buffers.mask.offset;
    schedule.view.planes[WEIGHTS].offset += resources->buffers.weights.offset;

    if (!resources->tally.buffer)
        add_clears(&schedule);
    if (takes_step(choice, STEP_RANGE))
        add_ranges(&schedule);
    for (uint64_t piece = 0; piece < vkhist_part_count(&schedule.view, choice->piece); piece++) {
        for (uint32_t channel = 0; channel < problem->histograms; channel += choice->pass_channels)
            add_count(&schedule, piece, channel);
    }
    if (takes_step(choice, STEP_WIDEN))
        add_widening(&schedule);
    if (takes_step(choice, STEP_STATS)) {
        add_reduction(&schedule, layout->stats_state, MODE_MOMENTS);
        add_finish(&schedule, STEP_STATS, layout->stats, layout->stats_state, stats_count(problem));
    }
    if (takes_step(choice, STEP_TOTAL))
        add_finish(&schedule, STEP_TOTAL, layout->sums, layout->limbs,
                   histogram_count(problem) * counter_count(problem));
    vkhist_schedule_post(&schedule);
    return schedule.length;
}
