/* Works a plan and its buffers out into a list of dispatches. Makes no Vulkan call. */
#ifndef VKHIST_RECORD_SCHEDULE_H
#define VKHIST_RECORD_SCHEDULE_H

#include "record/plan.h"

struct dispatch {
    enum step step;
    uint32_t groups[3];
    struct params params;
    VkDescriptorBufferInfo shown[BINDING_COUNT]; /* null where the kernel reads nothing */
    VkPipeline pipeline;
    VkDescriptorSet set;
};

/* What a binding counts: all of a plan's input, or a chunk of it. */
struct resources {
    struct view view; /* with offsets from those of the buffers */
    vkhist_buffers buffers;
    VkDescriptorBufferInfo table;
};

/* Returns the number of dispatches. Also writes them, but for their sets, unless `dispatches` is NULL. */
size_t vkhist_schedule(const vkhist_plan *plan, const struct resources *resources,
                       struct dispatch *dispatches);

#endif
