/* A binding's descriptor sets: one for each dispatch, and for one that reads images, one more for each slot.
 */
#pragma once

#include "record/dispatch.h"

#define VIEWS (BINDING_SAMPLER - BINDING_IMAGE)

/* By their binding, from BINDING_IMAGE on. */
struct views {
    VkDescriptorImageInfo images[VIEWS];
};

static inline VkImageView view_at(const struct views *views, uint32_t binding)
{
    return views->images[binding - BINDING_IMAGE].imageView;
}

struct views vkhist_views_of(const vkhist_buffers *buffers);

/* Makes the pool, and fills in each dispatch's `set` and `slot_sets`. Those take `slots` each from `storage`.
 * The pool is to be destroyed also after a failure. */
vkhist_status vkhist_sets_create(const struct device *device, struct dispatch *dispatches, size_t length,
                                 const struct views *views, uint32_t slots, VkDescriptorSet *storage,
                                 VkDescriptorPool *pool);

void vkhist_set_write_views(const struct device *device, VkDescriptorSet set, const struct views *views);
