#include "vulkan/result.h"

vkhist_status vkhist_status_of(VkResult result, const char *function)
{
    switch (result) {
    case VK_SUCCESS:
    case VK_INCOMPLETE:
        return SUCCESS;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return FAIL(VKHIST_OUT_OF_MEMORY, "%s ran out of host memory", function);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return FAIL(VKHIST_OUT_OF_MEMORY, "%s ran out of device memory", function);
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
        return FAIL(VKHIST_OUT_OF_MEMORY, "%s ran out of room, with VkResult %d", function, (int)result);
    case VK_ERROR_DEVICE_LOST:
        return FAIL(VKHIST_DEVICE_LOST, "%s found the device lost", function);
    default:
        return FAIL(VKHIST_VULKAN_ERROR, "%s failed with VkResult %d", function, (int)result);
    }
}
