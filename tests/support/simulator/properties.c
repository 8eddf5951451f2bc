/* What the simulated device says of itself. */
#include "support/simulator/layer.h"

#include <stdio.h>
#include <string.h>

#define MAX_EXTENSIONS 512

static void lower(uint32_t *limit, uint32_t cap)
{
    *limit = *limit < cap ? *limit : cap;
}

static void VKAPI_CALL simulate_GetPhysicalDeviceProperties(VkPhysicalDevice device,
                                                            VkPhysicalDeviceProperties *properties)
{
    below.GetPhysicalDeviceProperties(device, properties);
    char real[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE];
    memcpy(real, properties->deviceName, sizeof real);
    snprintf(properties->deviceName, sizeof real, "%.200s as %.20s", real, simulated->name);
    if (simulated->device_name)
        snprintf(properties->deviceName, sizeof real, "%s", simulated->device_name);
    properties->apiVersion = VK_API_VERSION_1_1;
    properties->vendorID = simulated->vendor_id;
    properties->deviceID = simulated->device_id;
    properties->deviceType = simulated->type;
    VkPhysicalDeviceLimits *limits = &properties->limits;
    lower(&limits->maxComputeWorkGroupInvocations, simulated->invocations);
    lower(&limits->maxComputeSharedMemorySize, simulated->shared_size);
    lower(&limits->maxPerStageDescriptorStorageBuffers, simulated->buffers);
    lower(&limits->maxPushConstantsSize, 128);
    lower(&limits->maxBoundDescriptorSets, 4);
    lower(&limits->maxMemoryAllocationCount, 4096);
    for (int d = 0; d < 3; d++) {
        lower(&limits->maxComputeWorkGroupSize[d], simulated->invocations);
        lower(&limits->maxComputeWorkGroupCount[d], 65535);
    }
    if (limits->minStorageBufferOffsetAlignment < simulated->offset_alignment)
        limits->minStorageBufferOffsetAlignment = simulated->offset_alignment;
    limits->nonCoherentAtomSize = 256;
}

static void VKAPI_CALL simulate_GetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                                             VkPhysicalDeviceProperties2 *all)
{
    below.GetPhysicalDeviceProperties2(device, all);
    simulate_GetPhysicalDeviceProperties(device, &all->properties);
    for (VkBaseOutStructure *part = all->pNext; part; part = part->pNext) {
        if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
            VkPhysicalDeviceSubgroupProperties *subgroup = (void *)part;
            subgroup->subgroupSize = simulated->subgroup_size;
            subgroup->supportedOperations &= simulated->subgroup_operations;
        } else if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES) {
            ((VkPhysicalDeviceMaintenance3Properties *)part)->maxMemoryAllocationSize =
                simulated->max_allocation_size;
        }
    }
}

static void VKAPI_CALL simulate_GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice device,
                                                                       uint32_t *count,
                                                                       VkQueueFamilyProperties *families)
{
    below.GetPhysicalDeviceQueueFamilyProperties(device, count, families);
    for (uint32_t i = 0; families && i < *count; i++)
        lower(&families[i].timestampValidBits, simulated->timestamp_bits);
}

static void VKAPI_CALL simulate_GetPhysicalDeviceMemoryProperties(VkPhysicalDevice device,
                                                                  VkPhysicalDeviceMemoryProperties *memory)
{
    below.GetPhysicalDeviceMemoryProperties(device, memory);
    if (memory->memoryTypeCount == 1)
        simulate_memory_types(memory);
}

static VkResult VKAPI_CALL simulate_EnumerateDeviceExtensionProperties(VkPhysicalDevice device,
                                                                       const char *layer, uint32_t *count,
                                                                       VkExtensionProperties *list)
{
    VkExtensionProperties real[MAX_EXTENSIONS];
    uint32_t total = MAX_EXTENSIONS;
    const VkResult result = below.EnumerateDeviceExtensionProperties(device, layer, &total, real);
    if (result != VK_SUCCESS)
        return result;
    VkExtensionProperties shown[1 + MAX_LISTED] = {{PORTABILITY_SUBSET, 1}};
    uint32_t kept = simulated->is_portability_subset;
    for (uint32_t i = 0; i < total; i++) {
        for (const char *const *name = simulated->extensions; *name; name++) {
            if (strcmp(*name, real[i].extensionName) == 0)
                shown[kept++] = real[i];
        }
    }
    *count = list && *count < kept ? *count : kept;
    if (list)
        memcpy(list, shown, *count * sizeof *list);
    return *count < kept ? VK_INCOMPLETE : VK_SUCCESS;
}

PFN_vkVoidFunction simulated_properties_call(const char *name)
{
#define FIND(function)                                                                                       \
    if (strcmp(name, "vk" #function) == 0)                                                                   \
        return (PFN_vkVoidFunction)simulate_##function;
    PROPERTY_FUNCTIONS(FIND)
    return NULL;
}
