/* A Vulkan instance, ours or the app's, and the devices on it. */
#pragma once

#include "vulkan/loader.h"

#include <stdbool.h>

struct instance {
    void *library; /* NULL if the instance is the app's */
    VkInstance handle;
    struct instance_table vk;
};

/* A device that the library can use. */
struct candidate {
    VkPhysicalDevice handle;
    uint32_t queue_family;
    bool portability_subset;
    vkhist_facts facts;
};

/* Gives VKHIST_NO_DEVICE where there is no Vulkan. Destroy the instance whether or not this succeeds. */
vkhist_status vkhist_instance_create(struct instance *instance);
void vkhist_instance_destroy(struct instance *instance);

/* All zero if there is no such family. */
VkQueueFamilyProperties vkhist_queue_family(const struct instance *instance, VkPhysicalDevice device,
                                            uint32_t index);

/* The caller frees `*candidates`, whether or not this succeeds. */
vkhist_status vkhist_instance_candidates(const struct instance *instance, struct candidate **candidates,
                                         uint32_t *count);
