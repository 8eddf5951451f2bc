#include "record/post.h"

#include "desc/metering.h"
#include "policy/grids.h"

static uint32_t axis_flags(const struct problem *problem)
{
    uint32_t flags = 0;
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        flags |= ((is_float(problem->type) ? 0 : EDGES_WHOLE) | (is_even(axis) ? 0 : EDGES_LOG) |
                  (is_automatic(axis) ? EDGES_AUTOMATIC : 0))
                 << 8 * i;
    }
    return flags;
}

/* Binds all the results, and tells the kernel where each array is. */
static struct dispatch begin_dispatch(const struct schedule *schedule, enum step step)
{
    const struct layout *layout = &schedule->choice->layout;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
    dispatch.push.results.counts = vkhist_bind_results(schedule, &dispatch, 0, layout->size);
    dispatch.push.post = (struct post_params){
        .histograms = (uint32_t)histogram_count(schedule->problem),
        .fractions = schedule->problem->fraction_count,
        .axis_flags = axis_flags(schedule->problem),
        .ranges = results_word(&dispatch, layout->ranges),
        .cumulative = results_word(&dispatch, layout->cumulative),
        .quantiles = results_word(&dispatch, layout->quantiles),
        .otsu = results_word(&dispatch, layout->otsu),
        .luts = results_word(&dispatch, layout->luts),
        .target = results_word(&dispatch, layout->target),
    };
    return dispatch;
}

/* With a workgroup for each histogram. */
static void append_scan(struct schedule *schedule, struct dispatch dispatch)
{
    const uint32_t histograms = dispatch.push.post.histograms;
    dispatch.groups[1] = (uint32_t)divide_up(histograms, MAX_GRID_ROWS);
    dispatch.groups[0] = (uint32_t)divide_up(histograms, dispatch.groups[1]);
    vkhist_dispatch_append(schedule, dispatch);
}

/* Cumulates the first `size` bytes of `source` into the results, at `to`. */
static void add_cumulation(struct schedule *schedule, const VkDescriptorBufferInfo *source, uint64_t size,
                           uint64_t histograms, uint64_t to)
{
    struct dispatch dispatch = begin_dispatch(schedule, STEP_CUMULATE);
    dispatch.push.post.source = vkhist_bind(schedule, &dispatch, BINDING_SAMPLES, source, 0, size);
    dispatch.push.post.cumulative = results_word(&dispatch, to);
    dispatch.push.post.histograms = (uint32_t)histograms;
    if (to == schedule->choice->layout.target)
        dispatch.push.post.fractions = 0;
    dispatch.groups[2] = vkhist_grid_parts(schedule->choice, schedule->problem->bins, histograms);
    append_scan(schedule, dispatch);
}

static void add_exposure(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    const struct resources *resources = schedule->resources;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_EXPOSE);
    dispatch.push.results.counts = vkhist_bind_results(schedule, &dispatch, 0, layout->buffer_size);
    struct exposure_params *params = &dispatch.push.exposure;
    *params = vkhist_exposure_of(schedule->problem);
    params->gain = results_word(&dispatch, layout->gain);
    params->sums = results_word(&dispatch, layout->sums);
    dispatch.push.results.state = results_word(&dispatch, layout->limbs);
    params->exposure = vkhist_bind(schedule, &dispatch, BINDING_OUTPUT, &resources->buffers.exposure, 0,
                                   sizeof(vkhist_exposure));
    if (resources->tally.buffer) {
        dispatch.push.mode = MODE_TALLY;
        params->tally =
            vkhist_bind(schedule, &dispatch, BINDING_SAMPLES, &resources->tally, 0, resources->tally.range);
        dispatch.push.results.state = bound_byte(&dispatch, BINDING_SAMPLES, layout->ranges) / WORD_SIZE;
    }
    vkhist_dispatch_append(schedule, dispatch);
}

static void add_luts(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    /* The target has a count for each code, and the bins start at black. */
    VkDescriptorBufferInfo target = schedule->resources->buffers.target;
    target.offset += (uint64_t)problem->colour.params.black * WORD_SIZE;
    if (problem->operation->has_target)
        add_cumulation(schedule, &target, target_words(problem) * WORD_SIZE, cell_luts(problem),
                       schedule->choice->layout.target);
    struct dispatch dispatch = begin_dispatch(schedule, STEP_LUTS);
    dispatch.push.post.histograms = (uint32_t)problem->cells * cell_luts(problem);
    if (problem->operation->blends_tiles) {
        append_scan(schedule, dispatch);
        return;
    }
    dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, STEP_LUTS,
                                              problem->cells * cell_luts(problem) * problem->bins);
    vkhist_dispatch_append(schedule, dispatch);
}

void vkhist_schedule_application(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    const vkhist_buffers *buffers = &schedule->resources->buffers;
    const struct view *view = &schedule->resources->geometry.view;
    if ((!buffers->output.buffer && !buffers->output_image && buffers->slots == 0) || view_pixels(view) == 0)
        return;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_APPLY);
    dispatch.push.apply.luts =
        buffers->table.buffer ? vkhist_bind(schedule, &dispatch, BINDING_COUNTS, &buffers->table, 0,
                                            kept_table_size(schedule->problem))
                              : vkhist_bind_results(schedule, &dispatch, layout->luts, layout->range_state);
    dispatch.push.apply.image_luts =
        buffers->table.buffer ? 0 : (uint32_t)(kept_table_size(schedule->problem) / WORD_SIZE);
    vkhist_bind_plane(schedule, &dispatch, BINDING_SAMPLES, &buffers->samples, view, SAMPLES);
    vkhist_bind_plane(schedule, &dispatch, BINDING_OUTPUT, &buffers->output, view, SAMPLES);
    vkhist_dispatch_append(schedule, dispatch);
}

/* Its grid and its push constants are the recording's. */
static void add_drawing(struct schedule *schedule)
{
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_DRAW);
    dispatch.push.results.counts =
        vkhist_bind_results(schedule, &dispatch, 0, schedule->choice->layout.ranges);
    vkhist_dispatch_append(schedule, dispatch);
}

void vkhist_schedule_post(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct choice *choice = schedule->choice;
    if (takes_step(choice, STEP_CUMULATE))
        add_cumulation(schedule, &schedule->resources->buffers.counts, choice->layout.ranges,
                       histogram_count(problem), choice->layout.cumulative);
    if (takes_step(choice, STEP_OTSU))
        append_scan(schedule, begin_dispatch(schedule, STEP_OTSU));
    if (takes_step(choice, STEP_EXPOSE))
        add_exposure(schedule);
    if (takes_step(choice, STEP_LUTS))
        add_luts(schedule);
    if (takes_step(choice, STEP_APPLY))
        vkhist_schedule_application(schedule);
    if (takes_step(choice, STEP_DRAW))
        add_drawing(schedule);
}
