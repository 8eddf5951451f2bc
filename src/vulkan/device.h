/* One Vulkan device, created or imported. */
#pragma once

#include <volk.h>

#include "base/lock.h"
#include "policy/tuning.h"
#include "vkhist_vulkan.h"
#include "vulkan/host_memory.h"
#include "vulkan/instance.h"

struct pipeline;

struct device {
    struct instance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    struct VolkDeviceTable vk;
    VkQueue queue; /* may be null on an imported device */
    uint32_t queue_family;
    const VkAllocationCallbacks *allocator; /* NULL, or the next */
    VkAllocationCallbacks callbacks;
    VkPipelineCache pipeline_cache; /* the app's, or null */
    struct debug_table debug;       /* all null unless the app asks */
    vkhist_facts facts;
    struct tuning tuning;
    VkPhysicalDeviceMemoryProperties memory;
    VkSampler sampler; /* for gathers */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    lock pipelines_lock;
    struct pipeline *pipelines;
};

static inline bool has_debug_utils(const struct device *device)
{
    return device->debug.vkCmdBeginDebugUtilsLabelEXT != NULL;
}

static inline const VkAllocationCallbacks *allocator_of(const struct device *device)
{
    return device ? device->allocator : NULL;
}
