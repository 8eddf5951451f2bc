/* Buffers over the caller's own pages, through VK_EXT_external_memory_host. */
#pragma once

#include "vulkan/buffer.h"

/* Sets facts.import_alignment to 0 unless the device can really do it. */
void vkhist_host_import_begin(struct device *device);

/* Whether it is safe to try with these bytes, or any of them. */
bool vkhist_can_import(const struct device *device, const void *bytes, size_t size);

/* Sets `where` to the bytes' place in the buffer. Destroy the buffer whether or not this succeeds. */
vkhist_status vkhist_buffer_import(const struct device *device, const void *bytes, size_t size,
                                   struct buffer *buffer, VkDescriptorBufferInfo *where);
