#include "vulkan/host_memory.h"

#include "base/heap.h"

#include <string.h>

#define ALIGNMENT 16

void *vkhist_allocate(const VkAllocationCallbacks *allocator, size_t size)
{
    if (!allocator)
        return vkhist_heap_zeroed(size, 1);
    void *memory =
        allocator->pfnAllocation(allocator->pUserData, size, ALIGNMENT, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    return memory ? memset(memory, 0, size) : NULL;
}

void vkhist_free(const VkAllocationCallbacks *allocator, void *memory)
{
    if (!allocator)
        vkhist_heap_free(memory);
    else if (memory)
        allocator->pfnFree(allocator->pUserData, memory);
}
