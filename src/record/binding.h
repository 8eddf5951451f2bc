/* A schedule with its descriptor sets, so that recording only replays it. */
#pragma once

#include "record/schedule.h"
#include "record/sets.h"

struct vkhist_binding {
    const struct device *device;
    VkDescriptorPool pool;
    struct buffer own_scratch;
    struct buffer own_state;
    bool waits_first; /* the recording before may still be using the scratch or the state */
    /* The plan may be gone. The problem's edges and fractions may be gone too. */
    struct problem problem;
    struct choice choice;
    struct geometry geometry; /* that it was bound for */
    struct views views;
    uint32_t slots;
    char label[64];
    size_t length;
    struct dispatch dispatches[]; /* the slots' sets follow them */
};

/* Makes the scratch and the state that `resources` lacks. Leaves `*binding` alone if it fails. */
vkhist_status vkhist_binding_build(const vkhist_plan *plan, struct resources resources,
                                   vkhist_binding **binding);

/* The same for a binding that only writes dynamic_state.clear_value to one word. Any plan has its pipeline.
 */
vkhist_status vkhist_binding_of_word(const vkhist_plan *plan, VkDescriptorBufferInfo word,
                                     vkhist_binding **binding);

/* NULL is allowed. */
void vkhist_binding_free(vkhist_binding *binding);
