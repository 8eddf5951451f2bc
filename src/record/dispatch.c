#include "record/dispatch.h"

struct dispatch vkhist_dispatch_begin(const struct schedule *schedule, enum step step)
{
    return (struct dispatch){
        .step = step,
        .groups = {1, 1, 1},
        .push.results = {.bins = schedule->problem->bins, .stride = schedule->choice->layout.stride},
        .descriptors[BINDING_TABLE] = schedule->resources->table,
        .pipeline = schedule->plan->pipelines[step],
        .takes_pixels = schedule->choice->steps[step].reads_input || step == STEP_APPLY || step == STEP_DRAW,
    };
}

void vkhist_dispatch_append(struct schedule *schedule, struct dispatch dispatch)
{
    if (schedule->dispatches)
        schedule->dispatches[schedule->length] = dispatch;
    schedule->length++;
}

uint32_t vkhist_bind(const struct schedule *schedule, struct dispatch *dispatch, uint32_t slot,
                     const VkDescriptorBufferInfo *data, uint64_t first, uint64_t end)
{
    const uint64_t before = (data->offset + first) % schedule->choice->alignment;
    dispatch->descriptors[slot] = (VkDescriptorBufferInfo){data->buffer, data->offset + first - before,
                                                           round_up(before + end - first, WORD_SIZE)};
    dispatch->skipped[slot] = (int64_t)first - (int64_t)before;
    return (uint32_t)before / WORD_SIZE;
}

uint32_t vkhist_bind_results(const struct schedule *schedule, struct dispatch *dispatch, uint64_t first,
                             uint64_t end)
{
    return vkhist_bind(schedule, dispatch, BINDING_COUNTS, &schedule->resources->buffers.counts, first, end);
}

void vkhist_bind_plane(const struct schedule *schedule, struct dispatch *dispatch, uint32_t slot,
                       const VkDescriptorBufferInfo *data, const struct view *view, enum plane_name plane)
{
    const uint64_t first = vkhist_view_start(view, plane);
    /* Planes of channels are always one piece. */
    if (plane == SAMPLES && loads_planes(schedule->problem) && !reads_image(schedule->problem))
        vkhist_bind(schedule, dispatch, slot, data, 0,
                    vkhist_samples_reach(schedule->problem, &schedule->resources->geometry));
    else if (pixel_size_in(view, plane) != 0)
        vkhist_bind(schedule, dispatch, slot, data, first, first + vkhist_view_span(view, plane));
}
