/* One dispatch, and adding it to a schedule. */
#ifndef VKHIST_RECORD_DISPATCH_H
#define VKHIST_RECORD_DISPATCH_H

#include "record/plan.h"

/* The least that Vulkan allows in a grid's second dimension. */
#define MAX_GRID_ROWS 65535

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
    VkDescriptorBufferInfo tally; /* null unless the counting goes there */
};

struct schedule {
    const struct problem *problem;
    const struct choice *choice;
    const vkhist_plan *plan;
    const struct resources *resources;
    struct view view; /* with offsets from the starts of the buffers */
    struct dispatch *dispatches;
    size_t length;
};

struct dispatch vkhist_dispatch_begin(const struct schedule *schedule, enum step step);
void vkhist_dispatch_append(struct schedule *schedule, const struct dispatch *dispatch);

/* Each shows the bytes from `first` to `end` of a buffer of the caller's, and returns the word at which they
 * start. */
uint32_t vkhist_show(const struct schedule *schedule, VkDescriptorBufferInfo *shown,
                     const VkDescriptorBufferInfo *buffer, uint64_t first, uint64_t end);
uint32_t vkhist_show_results(const struct schedule *schedule, struct dispatch *dispatch, uint64_t first,
                             uint64_t end);

#endif
