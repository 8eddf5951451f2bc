/* The devices that the simulator can make a driver look like. */
#pragma once

#include <vulkan/vulkan_core.h>

#define MAX_LISTED 6

/* A limit is never raised above the driver's own. */
struct simulated_device {
    const char *name;
    const char *device_name; /* NULL for "DRIVER as NAME" */
    uint32_t vendor_id, device_id;
    VkPhysicalDeviceType type;
    uint32_t invocations, shared_size, offset_alignment, buffers;
    uint32_t subgroup_size;
    VkSubgroupFeatureFlags subgroup_operations;
    uint32_t timestamp_bits;
    const char *extensions[MAX_LISTED]; /* that show, if the driver has them */
    VkBool32 is_portability_subset;
    VkBool32 is_broken; /* every pipeline does nothing */
    /* These stand for the driver's memory type, if it has only one. Mappable device-local memory gets a heap
     * of `window_size` bytes to itself, unless that is 0. */
    VkMemoryPropertyFlags memory[MAX_LISTED];
    VkDeviceSize window_size;
    VkDeviceSize max_allocation_size;
};

/* NULL if there is none of that name. */
const struct simulated_device *find_simulated_device(const char *name);
