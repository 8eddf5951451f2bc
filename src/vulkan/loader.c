#include "vulkan/loader.h"

#include "base/numbers.h"
#include "base/status.h"

#include <stddef.h>
#include <string.h>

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
    X(vkDestroyShaderModule)                                                                                 \
    X(vkEndCommandBuffer)                                                                                    \
    X(vkFreeMemory)                                                                                          \
    X(vkGetBufferMemoryRequirements)                                                                         \
    X(vkGetDeviceQueue)                                                                                      \
    X(vkGetQueryPoolResults)                                                                                 \
    X(vkMapMemory)                                                                                           \
    X(vkQueueSubmit)                                                                                         \
    X(vkResetCommandPool)                                                                                    \
    X(vkResetFences)                                                                                         \
    X(vkUpdateDescriptorSets)                                                                                \
    X(vkWaitForFences)

struct entry {
    const char *name;
    size_t offset;
};

#define INSTANCE_ENTRY(name) {#name, offsetof(struct instance_table, name)},
#define DEVICE_ENTRY(name) {#name, offsetof(struct VolkDeviceTable, name)},
#define DEBUG_ENTRY(name) {#name, offsetof(struct debug_table, name)},
static const struct entry debug_entries[] = {DEBUG_FUNCTIONS(DEBUG_ENTRY)};
static const struct entry instance_entries[] = {INSTANCE_FUNCTIONS(INSTANCE_ENTRY)};
static const struct entry device_entries[] = {DEVICE_FUNCTIONS(DEVICE_ENTRY)};

static void store(void *table, const struct entry *entry, PFN_vkVoidFunction function, vkhist_status *status)
{
    memcpy((char *)table + entry->offset, (const void *)&function, sizeof function);
    if (!function)
        *status = FAIL(VKHIST_UNSUPPORTED, "%s is missing; vkhist needs Vulkan 1.1", entry->name);
}

vkhist_status vkhist_load_instance(struct instance_table *table, PFN_vkGetInstanceProcAddr get,
                                   VkInstance instance)
{
    vkhist_status status = SUCCESS;
    table->vkGetInstanceProcAddr = get;
    for (size_t i = 0; i < COUNT_OF(instance_entries); i++)
        store(table, &instance_entries[i], get(instance, instance_entries[i].name), &status);
    return status;
}

vkhist_status vkhist_load_device(struct VolkDeviceTable *table, PFN_vkGetDeviceProcAddr get, VkDevice device)
{
    vkhist_status status = SUCCESS;
    for (size_t i = 0; i < COUNT_OF(device_entries); i++)
        store(table, &device_entries[i], get(device, device_entries[i].name), &status);
    return status;
}

vkhist_status vkhist_load_debug(struct debug_table *table, PFN_vkGetInstanceProcAddr get, VkInstance instance)
{
    vkhist_status status = SUCCESS;
    for (size_t i = 0; i < COUNT_OF(debug_entries); i++)
        store(table, &debug_entries[i], get(instance, debug_entries[i].name), &status);
    if (status.code != VKHIST_OK)
        return FAIL(VKHIST_INVALID,
                    "vulkan.flags has VKHIST_DEBUG_UTILS, but the instance lacks VK_EXT_debug_utils");
    return SUCCESS;
}
