/* Finds Vulkan's functions, and keeps them in tables that belong to one context.
 *
 * The device table is volk's. volk's own loading functions are not used: they go through globals, which two
 * contexts on different instances, or the app's own volk, would overwrite. */
#pragma once

#include "vkhist.h"

#include <volk.h>

#define INSTANCE_FUNCTIONS(X)                                                                                \
    X(vkCreateDevice)                                                                                        \
    X(vkDestroyInstance)                                                                                     \
    X(vkEnumerateDeviceExtensionProperties)                                                                  \
    X(vkEnumeratePhysicalDevices)                                                                            \
    X(vkGetDeviceProcAddr)                                                                                   \
    X(vkGetPhysicalDeviceExternalBufferProperties)                                                           \
    X(vkGetPhysicalDeviceMemoryProperties)                                                                   \
    X(vkGetPhysicalDeviceProperties)                                                                         \
    X(vkGetPhysicalDeviceProperties2)                                                                        \
    X(vkGetPhysicalDeviceQueueFamilyProperties)

#define DEBUG_FUNCTIONS(X)                                                                                   \
    X(vkCmdBeginDebugUtilsLabelEXT)                                                                          \
    X(vkCmdEndDebugUtilsLabelEXT)                                                                            \
    X(vkSetDebugUtilsObjectNameEXT)

#define DECLARE(name) PFN_##name name;
struct instance_table {
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
    INSTANCE_FUNCTIONS(DECLARE)
};

struct debug_table {
    DEBUG_FUNCTIONS(DECLARE)
};
#undef DECLARE

/* Each loads every function that it can, and fails if any is missing. */
vkhist_status vkhist_load_instance(struct instance_table *table, PFN_vkGetInstanceProcAddr get,
                                   VkInstance handle);
vkhist_status vkhist_load_device(struct VolkDeviceTable *table, PFN_vkGetDeviceProcAddr get, VkDevice handle);
vkhist_status vkhist_load_debug(struct debug_table *table, PFN_vkGetInstanceProcAddr get, VkInstance handle);
