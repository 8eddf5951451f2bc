#include "support/spy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct spied spied;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
    spied.mallocs++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    spied.mallocs++;
    return __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* Each block's size stands before it. */
#define HEADER_SIZE 256

static void *VKAPI_CALL on_allocation(void *user, size_t size, size_t alignment,
                                      VkSystemAllocationScope scope)
{
    (void)user;
    (void)scope;
    assert_in_range(alignment, 1, HEADER_SIZE);
    char *block = aligned_alloc(HEADER_SIZE, (size / HEADER_SIZE + 2) * HEADER_SIZE);
    memcpy(block, &size, sizeof size);
    spied.allocations++;
    spied.live++;
    return memset(block + HEADER_SIZE, 0xa5, size);
}

static void VKAPI_CALL on_free(void *user, void *memory)
{
    (void)user;
    if (memory) {
        spied.live--;
        free((char *)memory - HEADER_SIZE);
    }
}

static void *VKAPI_CALL on_reallocation(void *user, void *old, size_t size, size_t alignment,
                                        VkSystemAllocationScope scope)
{
    void *memory = size ? on_allocation(user, size, alignment, scope) : NULL;
    size_t old_size = 0;
    if (old && memory) {
        memcpy(&old_size, (char *)old - HEADER_SIZE, sizeof old_size);
        memcpy(memory, old, old_size < size ? old_size : size);
    }
    on_free(user, old);
    return memory;
}

static void note_creation(const VkAllocationCallbacks *allocator)
{
    spied.other_calls++;
    spied.without_callbacks += !allocator || allocator->pfnAllocation != on_allocation;
}

#define CREATOR(function, Info, Handle, also)                                                                \
    static VkResult VKAPI_CALL spy_##function(VkDevice device, const Info *info,                             \
                                              const VkAllocationCallbacks *allocator, Handle handle)         \
    {                                                                                                        \
        note_creation(allocator);                                                                            \
        also;                                                                                                \
        return function(device, info, allocator, handle);                                                    \
    }
CREATOR(vkAllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory *, spied.device_allocations++)
CREATOR(vkCreateBuffer, VkBufferCreateInfo, VkBuffer *, (void)0)
CREATOR(vkCreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool *, (void)0)
CREATOR(vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool *, (void)0)
CREATOR(vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout *, (void)0)
CREATOR(vkCreateFence, VkFenceCreateInfo, VkFence *, (void)0)
CREATOR(vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout *, (void)0)
CREATOR(vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule *, (void)0)

static VkResult VKAPI_CALL spy_vkCreateComputePipelines(VkDevice device, VkPipelineCache cache,
                                                        uint32_t count,
                                                        const VkComputePipelineCreateInfo *infos,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkPipeline *pipelines)
{
    note_creation(allocator);
    spied.pipelines += count;
    spied.cache = cache;
    return vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
}

static VkResult VKAPI_CALL spy_vkAllocateDescriptorSets(VkDevice device,
                                                        const VkDescriptorSetAllocateInfo *info,
                                                        VkDescriptorSet *sets)
{
    spied.other_calls++;
    return vkAllocateDescriptorSets(device, info, sets);
}

static VkResult VKAPI_CALL spy_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos,
                                             VkFence fence)
{
    spied.other_calls++;
    return vkQueueSubmit(queue, count, infos, fence);
}

static void VKAPI_CALL spy_vkCmdDispatch(VkCommandBuffer cmd, uint32_t x, uint32_t y, uint32_t z)
{
    spied.dispatches++;
    vkCmdDispatch(cmd, x, y, z);
}

static void VKAPI_CALL spy_vkCmdBeginDebugUtilsLabelEXT(VkCommandBuffer cmd,
                                                        const VkDebugUtilsLabelEXT *label)
{
    snprintf(spied.label, sizeof spied.label, "%s", label->pLabelName);
    spied.open_labels++;
    vkCmdBeginDebugUtilsLabelEXT(cmd, label);
}

static void VKAPI_CALL spy_vkCmdEndDebugUtilsLabelEXT(VkCommandBuffer cmd)
{
    spied.open_labels--;
    vkCmdEndDebugUtilsLabelEXT(cmd);
}

static VkResult VKAPI_CALL spy_vkSetDebugUtilsObjectNameEXT(VkDevice device,
                                                            const VkDebugUtilsObjectNameInfoEXT *info)
{
    snprintf(spied.name, sizeof spied.name, "%s", info->pObjectName);
    return vkSetDebugUtilsObjectNameEXT(device, info);
}

static PFN_vkVoidFunction VKAPI_CALL spy_vkGetDeviceProcAddr(VkDevice device, const char *name);

#define SPIED(function)                                                                                      \
    {                                                                                                        \
#function, (PFN_vkVoidFunction)spy_##function                                                        \
    }

static PFN_vkVoidFunction spy_or(const char *name, PFN_vkVoidFunction real)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } spies[] = {
        SPIED(vkAllocateMemory),
        SPIED(vkCreateBuffer),
        SPIED(vkCreateCommandPool),
        SPIED(vkCreateDescriptorPool),
        SPIED(vkCreateDescriptorSetLayout),
        SPIED(vkCreateFence),
        SPIED(vkCreatePipelineLayout),
        SPIED(vkCreateShaderModule),
        SPIED(vkCreateComputePipelines),
        SPIED(vkAllocateDescriptorSets),
        SPIED(vkQueueSubmit),
        SPIED(vkCmdDispatch),
        SPIED(vkCmdBeginDebugUtilsLabelEXT),
        SPIED(vkCmdEndDebugUtilsLabelEXT),
        SPIED(vkSetDebugUtilsObjectNameEXT),
        SPIED(vkGetDeviceProcAddr),
    };
    for (size_t i = 0; i < COUNT_OF(spies); i++) {
        if (real && strcmp(spies[i].name, name) == 0)
            return spies[i].function;
    }
    return real;
}

static PFN_vkVoidFunction VKAPI_CALL spy_vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    return spy_or(name, vkGetDeviceProcAddr(device, name));
}

static PFN_vkVoidFunction VKAPI_CALL spy_vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    return spy_or(name, vkGetInstanceProcAddr(instance, name));
}

vkhist_vulkan spied_vulkan(const struct rig *rig)
{
    static const VkAllocationCallbacks callbacks = {
        .pfnAllocation = on_allocation, .pfnReallocation = on_reallocation, .pfnFree = on_free};
    vkhist_vulkan vulkan = rig->vulkan;
    vulkan.get_instance_proc_addr = spy_vkGetInstanceProcAddr;
    vulkan.allocator = &callbacks;
    spied = (struct spied){0};
    return vulkan;
}
