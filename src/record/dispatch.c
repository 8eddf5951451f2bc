#include "record/dispatch.h"

#include "record/pieces.h"

struct dispatch vkhist_dispatch_begin(const struct schedule *schedule, enum step step)
{
    return (struct dispatch){
        .step = step,
        .groups = {1, 1, 1},
        .params.counts = {.bins = schedule->problem->bins,
                          .stride = schedule->choice->layout.stride,
                          .channels = schedule->problem->histograms},
        .shown[BINDING_TABLE] = schedule->resources->table,
        .pipeline = schedule->plan->pipelines[step],
    };
}

void vkhist_dispatch_append(struct schedule *schedule, const struct dispatch *dispatch)
{
    if (schedule->dispatches)
        schedule->dispatches[schedule->length] = *dispatch;
    schedule->length++;
}

uint32_t vkhist_show(const struct schedule *schedule, VkDescriptorBufferInfo *shown,
                     const VkDescriptorBufferInfo *buffer, uint64_t first, uint64_t end)
{
    const struct window window = vkhist_window_around(schedule->choice, buffer->offset + first, end - first);
    *shown = (VkDescriptorBufferInfo){buffer->buffer, window.offset, window.range};
    return window.start / WORD_SIZE;
}

uint32_t vkhist_show_results(const struct schedule *schedule, struct dispatch *dispatch, uint64_t first,
                             uint64_t end)
{
    return vkhist_show(schedule, &dispatch->shown[BINDING_COUNTS], &schedule->resources->buffers.counts,
                       first, end);
}
