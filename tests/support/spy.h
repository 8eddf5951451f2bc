/* Stands between the library and Vulkan, and between the library and malloc, and counts what passes.
 * A program that uses it is linked with the library's objects and --wrap. */
#ifndef TESTS_SPY_H
#define TESTS_SPY_H

#include "support/bound.h"

struct spied {
    size_t mallocs;     /* by the library's code and the test's, not the driver's */
    size_t allocations; /* by the callbacks */
    size_t live;        /* of those */
    size_t other_calls; /* of the Vulkan functions that make objects or submit */
    size_t without_callbacks;
    size_t pipelines, device_allocations, dispatches;
    VkPipelineCache cache; /* of the latest pipeline */
    char label[80], name[80];
    int open_labels;
};

extern struct spied spied;

/* The rig's device, as seen through the spy, with its allocation callbacks. */
vkhist_vulkan spied_vulkan(const struct rig *rig);

#endif
