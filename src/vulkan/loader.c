#include "vulkan/loader.h"

#include "base/status.h"

#define DEVICE_FUNCTIONS(X)                                                                                  \
    X(vkAllocateCommandBuffers)                                                                              \
    X(vkAllocateDescriptorSets)                                                                              \
    X(vkAllocateMemory)                                                                                      \
    X(vkBeginCommandBuffer)                                                                                  \
    X(vkBindBufferMemory)                                                                                    \
    X(vkCmdBindDescriptorSets)                                                                               \
    X(vkCmdBindPipeline)                                                                                     \
    X(vkCmdCopyBuffer)                                                                                       \
    X(vkCmdDispatch)                                                                                         \
    X(vkCmdPipelineBarrier)                                                                                  \
    X(vkCmdPushConstants)                                                                                    \
    X(vkCmdResetQueryPool)                                                                                   \
    X(vkCmdWriteTimestamp)                                                                                   \
    X(vkCreateBuffer)                                                                                        \
    X(vkCreateCommandPool)                                                                                   \
    X(vkCreateComputePipelines)                                                                              \
    X(vkCreateDescriptorPool)                                                                                \
    X(vkCreateDescriptorSetLayout)                                                                           \
    X(vkCreateFence)                                                                                         \
    X(vkCreatePipelineLayout)                                                                                \
    X(vkCreateQueryPool)                                                                                     \
    X(vkCreateSampler)                                                                                       \
    X(vkCreateShaderModule)                                                                                  \
    X(vkDestroyBuffer)                                                                                       \
    X(vkDestroyCommandPool)                                                                                  \
    X(vkDestroyDescriptorPool)                                                                               \
    X(vkDestroyDescriptorSetLayout)                                                                          \
    X(vkDestroyDevice)                                                                                       \
    X(vkDestroyFence)                                                                                        \
    X(vkDestroyPipeline)                                                                                     \
    X(vkDestroyPipelineLayout)                                                                               \
    X(vkDestroyQueryPool)                                                                                    \
    X(vkDestroySampler)                                                                                      \
    X(vkDestroyShaderModule)                                                                                 \
    X(vkEndCommandBuffer)                                                                                    \
    X(vkFreeMemory)                                                                                          \
    X(vkGetBufferMemoryRequirements)                                                                         \
    X(vkGetDeviceQueue)                                                                                      \
    X(vkGetQueryPoolResults)                                                                                 \
    X(vkInvalidateMappedMemoryRanges)                                                                        \
    X(vkMapMemory)                                                                                           \
    X(vkQueueSubmit)                                                                                         \
    X(vkResetCommandPool)                                                                                    \
    X(vkResetFences)                                                                                         \
    X(vkUpdateDescriptorSets)                                                                                \
    X(vkWaitForFences)

static PFN_vkVoidFunction found(PFN_vkVoidFunction function, const char *name, vkhist_status *status)
{
    if (!function)
        *status = UNSUPPORTED("%s is missing; vkhist needs Vulkan 1.1", name);
    return function;
}

#define LOAD(name) table->name = (PFN_##name)found(get(handle, #name), #name, &status);

vkhist_status vkhist_load_instance(struct instance_table *table, PFN_vkGetInstanceProcAddr get,
                                   VkInstance handle)
{
    vkhist_status status = SUCCESS;
    table->vkGetInstanceProcAddr = get;
    INSTANCE_FUNCTIONS(LOAD)
    return status;
}

vkhist_status vkhist_load_device(struct VolkDeviceTable *table, PFN_vkGetDeviceProcAddr get, VkDevice handle)
{
    vkhist_status status = SUCCESS;
    DEVICE_FUNCTIONS(LOAD)
    return status;
}

vkhist_status vkhist_load_debug(struct debug_table *table, PFN_vkGetInstanceProcAddr get, VkInstance handle)
{
    vkhist_status status = SUCCESS;
    DEBUG_FUNCTIONS(LOAD)
    if (status.code != VKHIST_OK)
        return INVALID("vulkan.flags has VKHIST_DEBUG_UTILS, but the instance lacks VK_EXT_debug_utils");
    return SUCCESS;
}
