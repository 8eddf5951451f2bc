/* A plan and its buffers, worked out into a list of dispatches so that recording only replays it. */
#ifndef VKHIST_RECORD_BINDING_H
#define VKHIST_RECORD_BINDING_H

#include "device/buffer.h"
#include "record/plan.h"

#include <stdbool.h>

struct dispatch {
    VkPipeline pipeline;
    VkDescriptorSet set;
    struct params params;
    uint32_t groups;
};

struct vkhist_binding {
    const struct device *device;
    VkDescriptorPool pool;
    struct buffer own_scratch;
    bool uses_scratch;
    uint32_t clears; /* the first dispatches clear the counts */
    uint32_t length;
    struct dispatch dispatches[];
};

/* Leaves `*binding` alone if it fails. vkhist_binding_destroy frees the result. */
vkhist_status vkhist_binding_build(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                   vkhist_binding **binding);

#endif
