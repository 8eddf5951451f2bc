/* Shows a driver's one memory type as several, and stops at an allocation that the device would not allow. */
#include "support/simulator/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BELOW(name) ((PFN_vk##name)below.GetDeviceProcAddr(device, "vk" #name))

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
    /* The validation layer lets both of these pass. Nobody here flushes, so the second would lose writes. */
    const VkMemoryPropertyFlags flags = simulated->memory[info->memoryTypeIndex];
    if (info->allocationSize > simulated->max_allocation_size ||
        (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT && !(flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))) {
        fputs("an allocation passes maxMemoryAllocationSize, or is mappable and not coherent\n", stderr);
        abort();
    }
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    return BELOW(AllocateMemory)(device, &real, allocator, memory);
}

static void VKAPI_CALL simulate_GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                                            VkMemoryRequirements *needs)
{
    BELOW(GetBufferMemoryRequirements)(device, buffer, needs);
    needs->memoryTypeBits = types_with(0);
}

static void VKAPI_CALL simulate_GetImageMemoryRequirements(VkDevice device, VkImage image,
                                                           VkMemoryRequirements *needs)
{
    BELOW(GetImageMemoryRequirements)(device, image, needs);
    needs->memoryTypeBits = types_with(0);
}

static void VKAPI_CALL simulate_GetImageMemoryRequirements2(VkDevice device,
                                                            const VkImageMemoryRequirementsInfo2 *info,
                                                            VkMemoryRequirements2 *needs)
{
    BELOW(GetImageMemoryRequirements2)(device, info, needs);
    needs->memoryRequirements.memoryTypeBits = types_with(0);
}

static VkResult VKAPI_CALL
simulate_GetMemoryHostPointerPropertiesEXT(VkDevice device, VkExternalMemoryHandleTypeFlagBits type,
                                           const void *pointer, VkMemoryHostPointerPropertiesEXT *properties)
{
    const VkResult result = BELOW(GetMemoryHostPointerPropertiesEXT)(device, type, pointer, properties);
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
