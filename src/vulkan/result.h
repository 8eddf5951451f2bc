/* From Vulkan's results to statuses. */
#ifndef VKHIST_VULKAN_RESULT_H
#define VKHIST_VULKAN_RESULT_H

#include "base/status.h"

#include <volk.h>

/* Calls `function` from a table, and gives a status that names it. */
#define CALL(table, function, ...) vkhist_status_of((table).function(__VA_ARGS__), #function)

vkhist_status vkhist_status_of(VkResult result, const char *function);

#endif
