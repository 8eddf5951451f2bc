/* One dispatch, and adding it to a schedule. */
#pragma once

#include "record/plan.h"

/* The least that Vulkan allows in a grid's second dimension. */
#define MAX_GRID_ROWS 65535

struct dispatch {
    enum step step;
    uint64_t piece; /* of the input, if the step reads that */
    uint32_t groups[3];
    struct push_constants push;
    VkDescriptorBufferInfo descriptors[BUFFER_BINDINGS]; /* null where the kernel reads nothing */
    /* Bytes from the start of the data to each descriptor's offset. Negative if the descriptor starts first.
     */
    int64_t skipped[BUFFER_BINDINGS];
    VkPipeline pipeline;
    VkDescriptorSet set;
    bool takes_pixels;                /* it reads the input, corrects it, or draws */
    const VkDescriptorSet *slot_sets; /* then it has one for each of the binding's slots too */
};

/* What a binding counts: all of a plan's input, or a chunk of it. */
struct resources {
    struct geometry geometry;
    vkhist_buffers buffers;
    VkDescriptorBufferInfo table;
    VkDescriptorBufferInfo tally; /* null unless the counting goes there */
};

struct schedule {
    const struct problem *problem;
    const struct choice *choice;
    const vkhist_plan *plan;
    const struct resources *resources;
    struct dispatch *dispatches;
    size_t length;
};

struct dispatch vkhist_dispatch_begin(const struct schedule *schedule, enum step step);
void vkhist_dispatch_append(struct schedule *schedule, struct dispatch dispatch);

/* Binds the bytes from `first` to `end` of `data`, in the smallest descriptor that is aligned and of whole
 * words. Returns the word of the descriptor that has byte `first`. */
uint32_t vkhist_bind(const struct schedule *schedule, struct dispatch *dispatch, uint32_t slot,
                     const VkDescriptorBufferInfo *data, uint64_t first, uint64_t end);

/* The same for the buffer of results, at BINDING_COUNTS. */
uint32_t vkhist_bind_results(const struct schedule *schedule, struct dispatch *dispatch, uint64_t first,
                             uint64_t end);

/* The same for the pixels of `view` in one plane, if it has that plane. */
void vkhist_bind_plane(const struct schedule *schedule, struct dispatch *dispatch, uint32_t slot,
                       const VkDescriptorBufferInfo *data, const struct view *view, enum plane_name plane);

/* Where the kernel finds byte `offset` of the data that is bound at `slot`. */
static inline uint32_t bound_byte(const struct dispatch *dispatch, uint32_t slot, uint64_t offset)
{
    return (uint32_t)((int64_t)offset - dispatch->skipped[slot]);
}

static inline uint32_t results_word(const struct dispatch *dispatch, uint64_t offset)
{
    return bound_byte(dispatch, BINDING_COUNTS, offset) / WORD_SIZE;
}
