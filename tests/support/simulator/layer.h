/* A Vulkan layer that makes the driver look like the device named in VKHIST_TEST_LIKE. It goes under the
 * validation layer, which then holds every call to that device's limits. */
#pragma once

#include "support/simulator/devices.h"

#define PORTABILITY_SUBSET "VK_KHR_portability_subset"

#define PROPERTY_FUNCTIONS(X)                                                                                \
    X(EnumerateDeviceExtensionProperties)                                                                    \
    X(GetPhysicalDeviceProperties)                                                                           \
    X(GetPhysicalDeviceProperties2)                                                                          \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                                \
    X(GetPhysicalDeviceMemoryProperties)

#define MEMORY_FUNCTIONS(X)                                                                                  \
    X(AllocateMemory)                                                                                        \
    X(FreeMemory)                                                                                            \
    X(MapMemory)                                                                                             \
    X(InvalidateMappedMemoryRanges)                                                                          \
    X(GetBufferMemoryRequirements)                                                                           \
    X(GetImageMemoryRequirements)                                                                            \
    X(GetImageMemoryRequirements2)                                                                           \
    X(GetMemoryHostPointerPropertiesEXT)

/* One for the process: the functions under us are the same for every instance and device of a driver. */
#define DECLARE(name) PFN_vk##name name;
struct below {
    PROPERTY_FUNCTIONS(DECLARE)
    MEMORY_FUNCTIONS(DECLARE)
    PFN_vkCreateShaderModule CreateShaderModule;
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
    VkBool32 has_one_memory_type;
};
#undef DECLARE

extern struct below below;
extern const struct simulated_device *simulated;

/* Each is NULL for a function that it leaves alone. */
PFN_vkVoidFunction simulated_properties_call(const char *name);
PFN_vkVoidFunction simulated_memory_call(const char *name);

void simulate_memory_types(VkPhysicalDeviceMemoryProperties *memory);

/* The host's cache in front of memory that is not coherent. The last three leave any other memory alone. */
void cache_create(VkDevice device, VkDeviceMemory memory, VkDeviceSize size);
void cache_destroy(VkDevice device, VkDeviceMemory memory);
void cache_map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, void **mapped);
void cache_invalidate(VkDevice device, const VkMappedMemoryRange *range);
