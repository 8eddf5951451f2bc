#include "record/post.h"

#include "base/numbers.h"
#include "desc/settings.h"
#include "policy/grids.h"
#include "record/pieces.h"

/* Shows all the results. The three places are bytes into them. */
static struct dispatch begin(const struct schedule *schedule, enum step step, uint64_t from, uint64_t to,
                             uint64_t beside)
{
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, step);
    const uint32_t start = vkhist_show_results(schedule, &dispatch, 0, schedule->choice->layout.size);
    struct post_params *post = &dispatch.params.post;
    *post = vkhist_post_of(schedule->problem);
    post->from = start + (uint32_t)(from / WORD_SIZE);
    post->to = start + (uint32_t)(to / WORD_SIZE);
    post->beside = start + (uint32_t)(beside / WORD_SIZE);
    return dispatch;
}

/* With a workgroup for each histogram. */
static void append_walk(struct schedule *schedule, struct dispatch dispatch)
{
    const uint32_t histograms = dispatch.params.post.histograms;
    dispatch.groups[1] = (uint32_t)divide_up(histograms, MAX_GRID_ROWS);
    dispatch.groups[0] = (uint32_t)divide_up(histograms, dispatch.groups[1]);
    vkhist_dispatch_append(schedule, &dispatch);
}

static void append_for_each(struct schedule *schedule, struct dispatch dispatch, uint64_t items)
{
    dispatch.groups[0] = vkhist_grid_for_each(schedule->choice, dispatch.step, items);
    vkhist_dispatch_append(schedule, &dispatch);
}

static void add_cumulation(struct schedule *schedule, const VkDescriptorBufferInfo *source, uint64_t size,
                           uint64_t histograms, uint64_t to)
{
    struct dispatch dispatch = begin(schedule, STEP_CUMULATE, 0, to, 0);
    dispatch.params.post.from = vkhist_show(schedule, &dispatch.shown[BINDING_SAMPLES], source, 0, size);
    dispatch.params.post.histograms = (uint32_t)histograms;
    append_walk(schedule, dispatch);
}

static void add_exposure(struct schedule *schedule)
{
    const struct layout *layout = &schedule->choice->layout;
    struct dispatch dispatch =
        begin(schedule, STEP_EXPOSE, is_weighted(schedule->problem) ? layout->sums : 0, 0, 0);
    dispatch.params.post.to = vkhist_show(schedule, &dispatch.shown[BINDING_OUTPUT],
                                          &schedule->resources->buffers.exposure, 0, sizeof(vkhist_exposure));
    const VkDescriptorBufferInfo *tally = &schedule->resources->tally;
    if (tally->buffer) {
        dispatch.params.mode = MODE_TALLY;
        dispatch.params.post.beside =
            vkhist_show(schedule, &dispatch.shown[BINDING_SAMPLES], tally, 0, tally->range);
    }
    vkhist_dispatch_append(schedule, &dispatch);
}

static void add_luts(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct layout *layout = &schedule->choice->layout;
    if (problem->operation == VKHIST_CLAHE) {
        append_walk(schedule, begin(schedule, STEP_LUTS, 0, layout->luts, 0));
        return;
    }
    const bool matches = problem->operation == VKHIST_MATCH;
    if (matches)
        add_cumulation(schedule, &schedule->resources->buffers.target, (uint64_t)problem->bins * WORD_SIZE, 1,
                       layout->target);
    append_for_each(
        schedule,
        begin(schedule, STEP_LUTS, layout->cumulative, layout->luts, matches ? layout->target : layout->otsu),
        histogram_count(problem) * problem->bins);
}

static struct plane_params show_pixels(const struct schedule *schedule, VkDescriptorBufferInfo *shown,
                                       const VkDescriptorBufferInfo *buffer)
{
    struct view view = schedule->resources->view;
    view.planes[SAMPLES].offset += buffer->offset;
    const struct window window = vkhist_piece_window(schedule->choice, &view, SAMPLES);
    *shown = (VkDescriptorBufferInfo){buffer->buffer, window.offset, window.range};
    return vkhist_piece_plane(schedule->choice, &view, SAMPLES);
}

static void add_application(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct layout *layout = &schedule->choice->layout;
    const vkhist_buffers *buffers = &schedule->resources->buffers;
    struct dispatch dispatch = vkhist_dispatch_begin(schedule, STEP_APPLY);
    struct apply_params *apply = &dispatch.params.apply;
    *apply = vkhist_apply_of(problem);
    apply->luts = vkhist_show_results(schedule, &dispatch, layout->luts, layout->range_state);
    uint32_t group = 1;
    if (reads_image(problem)) {
        apply->image = problem->image.params;
    } else {
        apply->samples = show_pixels(schedule, &dispatch.shown[BINDING_SAMPLES], &buffers->samples);
        apply->corrected = show_pixels(schedule, &dispatch.shown[BINDING_OUTPUT], &buffers->output);
        group = WHOLE_PIXELS(pixel_size_in(&problem->view, SAMPLES));
    }
    apply->items = (uint32_t)(divide_up(apply->width, group) * divide_up(apply->height, LOAD_PIXELS) *
                              problem->view.size[IMAGES]);
    append_for_each(schedule, dispatch, apply->items);
}

void vkhist_schedule_post(struct schedule *schedule)
{
    const struct problem *problem = schedule->problem;
    const struct choice *choice = schedule->choice;
    const struct layout *layout = &choice->layout;
    const vkhist_buffers *buffers = &schedule->resources->buffers;
    if (takes_step(choice, STEP_CUMULATE))
        add_cumulation(schedule, &buffers->counts, layout->ranges, histogram_count(problem),
                       layout->cumulative);
    if (takes_step(choice, STEP_QUANTILES))
        append_for_each(
            schedule, begin(schedule, STEP_QUANTILES, layout->cumulative, layout->quantiles, layout->ranges),
            histogram_count(problem) * problem->fraction_count);
    if (takes_step(choice, STEP_OTSU))
        append_walk(schedule, begin(schedule, STEP_OTSU, 0, layout->otsu, 0));
    if (takes_step(choice, STEP_EXPOSE))
        add_exposure(schedule);
    if (takes_step(choice, STEP_LUTS))
        add_luts(schedule);
    if (takes_step(choice, STEP_APPLY) && (buffers->output.buffer || buffers->output_image) &&
        view_pixels(&problem->view) != 0)
        add_application(schedule);
}
