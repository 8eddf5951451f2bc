/* A device's pipelines: built when first asked for, and kept. They all have one layout. */
#pragma once

#include "policy/variant.h"
#include "vulkan/device.h"

/* Only a mask and weights need more than the first four, which every device has. */
static inline uint32_t binding_count(const struct device *device)
{
    return device->facts.max_buffers < BUFFER_BINDINGS ? device->facts.max_buffers : BUFFER_BINDINGS;
}

static inline VkDescriptorType image_descriptor_type(uint32_t slot)
{
    if (slot == BINDING_SAMPLER)
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    return slot == BINDING_OUTPUT_IMAGE ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

vkhist_status vkhist_pipelines_begin(struct device *device);
void vkhist_pipelines_end(struct device *device);

/* Both are safe to call from several threads. The first compiles nothing, and waits for no compiler. */
VkPipeline vkhist_pipeline_find(struct device *device, const struct variant *variant);
vkhist_status vkhist_pipeline_get(struct device *device, const struct variant *variant, VkPipeline *pipeline);
