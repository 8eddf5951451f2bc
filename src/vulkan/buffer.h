/* Buffers with memory of their own. */
#pragma once

#include "vulkan/device.h"

enum buffer_role {
    BUFFER_UPLOAD,   /* coherent: the host writes; shaders use it, or it is copied from */
    BUFFER_SAMPLES,  /* on the device; copied to */
    BUFFER_TABLE,    /* the host writes; on the device if it can be */
    BUFFER_COUNTS,   /* on the device; copied from */
    BUFFER_SCRATCH,  /* on the device */
    BUFFER_DOWNLOAD, /* shaders write, or it is copied to; the host reads */
    BUFFER_READBACK, /* copied to; the host reads */
};

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    VkMemoryPropertyFlags flags; /* that its memory was chosen for */
    void *mapped;                /* NULL if it is on the device; coherent if the host writes it */
};

/* Makes `buffer` at least `size` bytes large. If it has to grow, its contents are lost; if that fails, it is
 * empty. */
vkhist_status vkhist_buffer_reserve(const struct device *device, struct buffer *buffer, enum buffer_role role,
                                    VkDeviceSize size);

/* Call this between the device's writes and the host's reads. */
vkhist_status vkhist_buffer_invalidate(const struct device *device, const struct buffer *buffer);

/* Takes memory of the first allowed type that has the flags. `next` goes into the allocation's chain. */
vkhist_status vkhist_memory_allocate(const struct device *device, const VkMemoryRequirements *requirements,
                                     VkMemoryPropertyFlags flags, const void *next, VkDeviceMemory *memory);

static inline VkDescriptorBufferInfo whole_buffer(const struct buffer *buffer)
{
    return (VkDescriptorBufferInfo){buffer->handle, 0, buffer->size};
}

void vkhist_buffer_destroy(const struct device *device, struct buffer *buffer);
