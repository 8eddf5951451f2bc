/* Buffers with memory of their own. */
#ifndef VKHIST_DEVICE_BUFFER_H
#define VKHIST_DEVICE_BUFFER_H

#include "device/device.h"

enum buffer_role {
    BUFFER_UPLOAD,   /* the host writes, shaders read */
    BUFFER_TABLE,    /* the host writes; on the device if it can be */
    BUFFER_COUNTS,   /* on the device; copied from */
    BUFFER_SCRATCH,  /* on the device */
    BUFFER_DOWNLOAD, /* shaders write, the host reads */
    BUFFER_READBACK, /* copied to; the host reads */
};

struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    bool is_local; /* it got the memory that its role prefers, and that is the device's */
    void *mapped;  /* coherent; NULL if it is on the device */
};

/* Makes `buffer` at least `size` bytes large. If it has to grow, its contents are lost. */
vkhist_status vkhist_buffer_reserve(const struct device *device, struct buffer *buffer, enum buffer_role role,
                                    VkDeviceSize size);

static inline VkDescriptorBufferInfo whole_buffer(const struct buffer *buffer)
{
    return (VkDescriptorBufferInfo){buffer->handle, 0, buffer->size};
}

void vkhist_buffer_destroy(const struct device *device, struct buffer *buffer);

#endif
