/* Every Vulkan function of the library's that makes an object, destroys one, or can fail. */
#include "support/spy/spy.h"

#include <stdio.h>
#include <string.h>

typedef const VkAllocationCallbacks *Allocator;

static VkResult fault_in(const char *function, bool can_be_lost)
{
    spied.other_calls++;
    return !call_fails(function, can_be_lost) ? VK_SUCCESS
           : faults.loses_device              ? VK_ERROR_DEVICE_LOST
                                              : VK_ERROR_OUT_OF_HOST_MEMORY;
}

#define FALLIBLE(function, can_be_lost, parameters, arguments, also)                                         \
    static VkResult VKAPI_CALL spy_##function parameters                                                     \
    {                                                                                                        \
        const VkResult fault = fault_in(#function, can_be_lost);                                             \
        also;                                                                                                \
        return fault != VK_SUCCESS ? fault : function arguments;                                             \
    }
/* clang-format off */
FALLIBLE(vkEnumerateInstanceExtensionProperties, false, (const char *layer, uint32_t *count, VkExtensionProperties *list),
         (layer, count, list), (void)0)
FALLIBLE(vkEnumeratePhysicalDevices, false, (VkInstance instance, uint32_t *count, VkPhysicalDevice *list),
         (instance, count, list), (void)0)
FALLIBLE(vkEnumerateDeviceExtensionProperties, false,
         (VkPhysicalDevice device, const char *layer, uint32_t *count, VkExtensionProperties *list),
         (device, layer, count, list), (void)0)
FALLIBLE(vkAllocateCommandBuffers, false, (VkDevice device, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *cmd),
         (device, info, cmd), *cmd = VK_NULL_HANDLE)
FALLIBLE(vkAllocateDescriptorSets, false, (VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *set),
         (device, info, set), *set = VK_NULL_HANDLE)
FALLIBLE(vkBindBufferMemory, false, (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset),
         (device, buffer, memory, offset), (void)0)
FALLIBLE(vkMapMemory, false,
         (VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size, VkFlags flags, void **mapped),
         (device, memory, offset, size, flags, mapped), *mapped = &faults)
FALLIBLE(vkGetMemoryHostPointerPropertiesEXT, false,
         (VkDevice device, VkExternalMemoryHandleTypeFlagBits type, const void *at, VkMemoryHostPointerPropertiesEXT *types),
         (device, type, at, types), (void)0)
FALLIBLE(vkInvalidateMappedMemoryRanges, false, (VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges),
         (device, count, ranges), spied.invalidations++)
FALLIBLE(vkResetCommandPool, false, (VkDevice device, VkCommandPool pool, VkFlags flags), (device, pool, flags), (void)0)
FALLIBLE(vkBeginCommandBuffer, false, (VkCommandBuffer cmd, const VkCommandBufferBeginInfo *info), (cmd, info), (void)0)
FALLIBLE(vkEndCommandBuffer, false, (VkCommandBuffer cmd), (cmd), (void)0)
FALLIBLE(vkResetFences, false, (VkDevice device, uint32_t count, const VkFence *fences), (device, count, fences), (void)0)
FALLIBLE(vkQueueSubmit, true, (VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence),
         (queue, spied.submissions == faults.dropped_submission ? 0 : count, infos, fence),
         if (++spied.submissions == faults.submission) return VK_ERROR_OUT_OF_DEVICE_MEMORY)
/* Unless the fault is a passing one, the library may take the work as ended; so it must have. */
FALLIBLE(vkWaitForFences, true, (VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout),
         (device, count, fences, all, timeout),
         if (!spied.submissions_before_waiting) spied.submissions_before_waiting = spied.submissions;
         if (faults.last != faults.first) vkWaitForFences(device, count, fences, all, timeout))
FALLIBLE(vkGetQueryPoolResults, true,
         (VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size, void *to, VkDeviceSize step,
          VkFlags flags),
         (device, pool, first, count, size, to, step, flags), (void)0)
/* clang-format on */

static VkResult begin_creation(const char *function, Allocator allocator, bool is_refused)
{
    spied.without_callbacks += !allocator || allocator->pfnAllocation != spied_callbacks.pfnAllocation;
    const VkResult result = is_refused ? VK_ERROR_INVALID_EXTERNAL_HANDLE : fault_in(function, false);
    spied.live += result == VK_SUCCESS;
    return result;
}

/* After a failure the handle is undefined, so it is given rubbish. */
#define CREATOR(function, Parent, Info, Handle, is_refused, also)                                            \
    static VkResult VKAPI_CALL spy_##function(Parent parent, const Info *info, Allocator allocator,          \
                                              Handle handle[])                                               \
    {                                                                                                        \
        memset((void *)handle, 0xa5, sizeof(Handle));                                                        \
        const VkResult fault = begin_creation(#function, allocator, is_refused);                             \
        also;                                                                                                \
        return fault != VK_SUCCESS ? fault : function(parent, info, allocator, handle);                      \
    }
#define DESTROYER(function, Handle, instead)                                                                 \
    static void VKAPI_CALL spy_##function(VkDevice device, Handle handle, Allocator allocator)               \
    {                                                                                                        \
        spied.live -= handle != VK_NULL_HANDLE;                                                              \
        if (!(instead))                                                                                      \
            function(device, handle, allocator);                                                             \
    }
#define OBJECT(Name)                                                                                         \
    CREATOR(vkCreate##Name, VkDevice, Vk##Name##CreateInfo, Vk##Name, false, (void)0)                        \
    DESTROYER(vkDestroy##Name, Vk##Name, false)
/* clang-format off */
OBJECT(CommandPool)
OBJECT(DescriptorPool)
OBJECT(Fence)
OBJECT(QueryPool)
OBJECT(Sampler)
CREATOR(vkCreateDevice, VkPhysicalDevice, VkDeviceCreateInfo, VkDevice, false, (void)0)
CREATOR(vkAllocateMemory, VkDevice, VkMemoryAllocateInfo, VkDeviceMemory, info->pNext && faults.refuses_imports,
        ++*(info->pNext ? &spied.imports : &spied.device_allocations))
DESTROYER(vkFreeMemory, VkDeviceMemory, false)
CREATOR(vkCreateBuffer, VkDevice, VkBufferCreateInfo, VkBuffer, info->pNext && faults.refuses_external_buffers, (void)0)
DESTROYER(vkDestroyBuffer, VkBuffer, false)
CREATOR(vkCreateShaderModule, VkDevice, VkShaderModuleCreateInfo, VkShaderModule, false, note_module(info))
DESTROYER(vkDestroyShaderModule, VkShaderModule, false)
CREATOR(vkCreateDescriptorSetLayout, VkDevice, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout, false, (void)0)
DESTROYER(vkDestroyDescriptorSetLayout, VkDescriptorSetLayout, is_keeping() && (keep_set_layout(handle), true))
CREATOR(vkCreatePipelineLayout, VkDevice, VkPipelineLayoutCreateInfo, VkPipelineLayout, false, (void)0)
DESTROYER(vkDestroyPipelineLayout, VkPipelineLayout, is_keeping() && (keep_layout(handle), true))
DESTROYER(vkDestroyPipeline, VkPipeline, is_keeping())
/* clang-format on */

static VkResult VKAPI_CALL spy_vkCreateInstance(const VkInstanceCreateInfo *info, Allocator allocator,
                                                VkInstance *instance)
{
    const VkResult fault = begin_creation("vkCreateInstance", allocator, false);
    return fault != VK_SUCCESS ? fault : vkCreateInstance(info, allocator, instance);
}

static void VKAPI_CALL spy_vkDestroyInstance(VkInstance instance, Allocator allocator)
{
    spied.live--;
    vkDestroyInstance(instance, allocator);
}

static void VKAPI_CALL spy_vkDestroyDevice(VkDevice device, Allocator allocator)
{
    spied.live--;
    vkDestroyDevice(device, allocator);
}

static VkResult VKAPI_CALL spy_vkCreateComputePipelines(VkDevice device, VkPipelineCache cache,
                                                        uint32_t count,
                                                        const VkComputePipelineCreateInfo *infos,
                                                        Allocator allocator, VkPipeline *pipelines)
{
    assert_int_equal(count, 1);
    spied.pipelines++;
    spied.cache = cache;
    *pipelines = VK_NULL_HANDLE;
    const VkResult fault = begin_creation("vkCreateComputePipelines", allocator, false);
    return fault != VK_SUCCESS ? fault : create_or_reuse_pipeline(device, cache, infos, allocator, pipelines);
}

static void VKAPI_CALL spy_vkCmdDispatch(VkCommandBuffer cmd, uint32_t x, uint32_t y, uint32_t z)
{
    spied.dispatches++;
    if (!faults.drops_dispatches)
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

/* clang-format off */
#define SPIED(function) {#function, (PFN_vkVoidFunction)spy_##function}
#define BOTH(Name) SPIED(vkCreate##Name), SPIED(vkDestroy##Name)
static const struct {
    const char *name;
    PFN_vkVoidFunction function;
} spies[] = {
    BOTH(Buffer), BOTH(CommandPool), BOTH(DescriptorPool), BOTH(DescriptorSetLayout), BOTH(Device), BOTH(Fence),
    BOTH(Instance), BOTH(PipelineLayout), BOTH(QueryPool), BOTH(Sampler), BOTH(ShaderModule),
    SPIED(vkAllocateCommandBuffers), SPIED(vkAllocateDescriptorSets), SPIED(vkAllocateMemory),
    SPIED(vkBeginCommandBuffer), SPIED(vkBindBufferMemory), SPIED(vkCmdBeginDebugUtilsLabelEXT), SPIED(vkCmdDispatch),
    SPIED(vkCmdEndDebugUtilsLabelEXT), SPIED(vkCreateComputePipelines), SPIED(vkDestroyPipeline),
    SPIED(vkEndCommandBuffer), SPIED(vkEnumerateDeviceExtensionProperties),
    SPIED(vkEnumerateInstanceExtensionProperties), SPIED(vkEnumeratePhysicalDevices), SPIED(vkFreeMemory),
    SPIED(vkGetDeviceProcAddr), SPIED(vkGetMemoryHostPointerPropertiesEXT), SPIED(vkGetQueryPoolResults),
    SPIED(vkMapMemory), SPIED(vkQueueSubmit), SPIED(vkResetCommandPool), SPIED(vkResetFences),
    SPIED(vkInvalidateMappedMemoryRanges), SPIED(vkSetDebugUtilsObjectNameEXT), SPIED(vkWaitForFences),
};
/* clang-format on */

static PFN_vkVoidFunction spy_or(const char *name, PFN_vkVoidFunction real)
{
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

PFN_vkVoidFunction VKAPI_CALL spy_vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    return spy_or(name, vkGetInstanceProcAddr(instance, name));
}

vkhist_vulkan spied_vulkan(const struct harness *harness)
{
    vkhist_vulkan vulkan = harness->vulkan;
    vulkan.get_instance_proc_addr = spy_vkGetInstanceProcAddr;
    spied = (struct spied){0};
    faults = (struct faults){0};
    return vulkan;
}
