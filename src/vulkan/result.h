/* From Vulkan's results to statuses. */
#pragma once

#include "base/status.h"

#include <volk.h>

/* Calls `function` from a table, and gives a status that names it. */
#define CALL(table, function, ...) vkhist_status_of((table).function(__VA_ARGS__), #function)

vkhist_status vkhist_status_of(VkResult result, const char *function);
