/* Reads what the policy needs to know of a device. */
#pragma once

#include "vulkan/loader.h"

#include <stdbool.h>

/* Its macro is only in the beta header. */
#define PORTABILITY_SUBSET_EXTENSION "VK_KHR_portability_subset"

struct extensions {
    VkExtensionProperties *list;
    uint32_t count;
};

bool vkhist_has_extension(const struct extensions *extensions, const char *name);

/* Gives VKHIST_UNSUPPORTED for a device under Vulkan 1.1. */
vkhist_status vkhist_facts_read(const struct instance_table *vk, VkPhysicalDevice device, vkhist_facts *facts,
                                bool *portability_subset);

/* Lowers the facts to the options' caps. */
void vkhist_facts_cap(vkhist_facts *facts, const vkhist_options *options);
