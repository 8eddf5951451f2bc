/* A schedule with its descriptor sets, so that recording only replays it. */
#ifndef VKHIST_RECORD_BINDING_H
#define VKHIST_RECORD_BINDING_H

#include "record/schedule.h"

struct vkhist_binding {
    const struct device *device;
    VkDescriptorPool pool;
    struct buffer own_scratch;
    struct buffer own_table;
    bool uses_scratch;
    bool finds_range; /* and so writes the table */
    vkhist_operation operation;
    uint64_t tile_pixels;
    uint32_t bins;
    char label[64];
    size_t length;
    struct dispatch dispatches[];
};

/* Makes the scratch and the table that `resources` lacks. Leaves `*binding` alone if it fails.
 * vkhist_binding_destroy frees the result. */
vkhist_status vkhist_binding_build(const vkhist_plan *plan, struct resources resources,
                                   vkhist_binding **binding);

#endif
