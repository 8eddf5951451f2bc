/* Shows a driver's one memory type as several, and stops at an allocation that the device would not allow. */
#include "support/simulator/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum heap {
    DEVICE_HEAP,
    HOST_HEAP,
    WINDOW
};

static enum heap heap_of(VkMemoryPropertyFlags flags)
{
    return !(flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)                          ? HOST_HEAP
           : flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT && simulated->window_size ? WINDOW
                                                                                   : DEVICE_HEAP;
}

void simulate_memory_types(VkPhysicalDeviceMemoryProperties *memory)
{
    memory->memoryHeaps[HOST_HEAP] = (VkMemoryHeap){memory->memoryHeaps[DEVICE_HEAP].size, 0};
    memory->memoryHeaps[WINDOW] = (VkMemoryHeap){simulated->window_size, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
    memory->memoryHeapCount = simulated->window_size ? 3 : 2;
    for (memory->memoryTypeCount = 0; simulated->memory[memory->memoryTypeCount]; memory->memoryTypeCount++) {
        const VkMemoryPropertyFlags flags = simulated->memory[memory->memoryTypeCount];
        memory->memoryTypes[memory->memoryTypeCount] = (VkMemoryType){flags, heap_of(flags)};
    }
}

static uint32_t types_with(VkMemoryPropertyFlags flags)
{
    uint32_t bits = 0;
    for (uint32_t type = 0; simulated->memory[type]; type++)
        bits |= (uint32_t)((simulated->memory[type] & flags) == flags) << type;
    return bits;
}

static VkResult VKAPI_CALL simulate_AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDeviceMemory *memory)
{
    /* The validation layer lets this pass. */
    if (info->allocationSize > simulated->max_allocation_size) {
        fputs("an allocation passes maxMemoryAllocationSize\n", stderr);
        abort();
    }
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    const VkResult result = below.AllocateMemory(device, &real, allocator, memory);
    const VkMemoryPropertyFlags flags = simulated->memory[info->memoryTypeIndex];
    if (result == VK_SUCCESS && flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT &&
        !(flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        cache_create(device, *memory, info->allocationSize);
    return result;
}

static void VKAPI_CALL simulate_FreeMemory(VkDevice device, VkDeviceMemory memory,
                                           const VkAllocationCallbacks *allocator)
{
    cache_destroy(device, memory);
    below.FreeMemory(device, memory, allocator);
}

static VkResult VKAPI_CALL simulate_MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                              VkDeviceSize size, VkMemoryMapFlags flags, void **mapped)
{
    const VkResult result = below.MapMemory(device, memory, offset, size, flags, mapped);
    if (result == VK_SUCCESS)
        cache_map(device, memory, offset, mapped);
    return result;
}

static VkResult VKAPI_CALL simulate_InvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                                                 const VkMappedMemoryRange *ranges)
{
    for (uint32_t i = 0; i < count; i++)
        cache_invalidate(device, &ranges[i]);
    return below.InvalidateMappedMemoryRanges(device, count, ranges);
}

static void VKAPI_CALL simulate_GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                                            VkMemoryRequirements *needs)
{
    below.GetBufferMemoryRequirements(device, buffer, needs);
    needs->memoryTypeBits = types_with(0);
}

static void VKAPI_CALL simulate_GetImageMemoryRequirements(VkDevice device, VkImage image,
                                                           VkMemoryRequirements *needs)
{
    below.GetImageMemoryRequirements(device, image, needs);
    needs->memoryTypeBits = types_with(0);
}

static void VKAPI_CALL simulate_GetImageMemoryRequirements2(VkDevice device,
                                                            const VkImageMemoryRequirementsInfo2 *info,
                                                            VkMemoryRequirements2 *needs)
{
    below.GetImageMemoryRequirements2(device, info, needs);
    needs->memoryRequirements.memoryTypeBits = types_with(0);
}

static VkResult VKAPI_CALL
simulate_GetMemoryHostPointerPropertiesEXT(VkDevice device, VkExternalMemoryHandleTypeFlagBits type,
                                           const void *pointer, VkMemoryHostPointerPropertiesEXT *properties)
{
    const VkResult result = below.GetMemoryHostPointerPropertiesEXT(device, type, pointer, properties);
    properties->memoryTypeBits = types_with(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    return result;
}

PFN_vkVoidFunction simulated_memory_call(const char *name)
{
#define FIND(function)                                                                                       \
    if (strcmp(name, "vk" #function) == 0)                                                                   \
        return (PFN_vkVoidFunction)simulate_##function;
    MEMORY_FUNCTIONS(FIND)
    return NULL;
}
