/* Host memory that outlives a call. It comes from the app's callbacks, if it gave any. */
#pragma once

#include <volk.h>

/* Zeroed; NULL if there is none. `allocator` may be NULL. */
void *vkhist_allocate(const VkAllocationCallbacks *allocator, size_t size);
void vkhist_free(const VkAllocationCallbacks *allocator, void *memory);
