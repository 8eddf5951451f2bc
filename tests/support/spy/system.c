/* In place of the library's own heap, loader and threads; and an app's allocation callbacks. */
#include "base/heap.h"
#include "base/threads.h"
#include "support/spy/spy.h"
#include "vulkan/library.h"

#include <stdlib.h>
#include <string.h>

struct spied spied;
struct faults faults;

bool call_fails(const char *name, bool can_be_lost)
{
    faults.calls++;
    if (faults.calls < faults.first || faults.calls > faults.last || (faults.loses_device && !can_be_lost))
        return false;
    faults.failures++;
    faults.latest = name;
    return true;
}

void *vkhist_heap_zeroed(size_t count, size_t size)
{
    void *memory = call_fails("the heap", false) ? NULL : calloc(count, size);
    spied.mallocs++;
    spied.malloc_bytes += count * size;
    spied.live += memory != NULL;
    return memory;
}

void vkhist_heap_free(void *memory)
{
    spied.live -= memory != NULL;
    free(memory);
}

/* The library's own, which meson.build compiles under these names. */
bool real_thread_start(struct thread *thread);
void real_thread_join(struct thread *thread);
vkhist_status real_library_open(void **library, PFN_vkGetInstanceProcAddr *get);
void real_library_close(void *library);

bool vkhist_thread_start(struct thread *thread)
{
    if (faults.refuses_threads || call_fails("a thread", false))
        return false;
    spied.threads++;
    spied.live++;
    assert_true(real_thread_start(thread));
    return true;
}

void vkhist_thread_join(struct thread *thread)
{
    real_thread_join(thread);
    spied.live--;
}

/* The harness's context comes first, and gives volk the real functions. */
vkhist_status vkhist_library_open(void **library, PFN_vkGetInstanceProcAddr *get)
{
    if (!vkGetInstanceProcAddr)
        return real_library_open(library, get);
    spied.live++;
    *library = &spied;
    spied.opener = pthread_self();
    *get = spy_vkGetInstanceProcAddr;
    return (vkhist_status){.code = VKHIST_OK};
}

void vkhist_library_close(void *library)
{
    if (library == &spied)
        spied.live--;
    else
        real_library_close(library);
}

/* Each block's size stands before it. */
#define HEADER_SIZE 256

static void *VKAPI_CALL on_allocation(void *user, size_t size, size_t alignment,
                                      VkSystemAllocationScope scope)
{
    (void)user;
    (void)scope;
    assert_in_range(alignment, 1, HEADER_SIZE);
    char *block = aligned_alloc(HEADER_SIZE, (size / HEADER_SIZE + 2) * HEADER_SIZE);
    memcpy(block, &size, sizeof size);
    spied.allocations++;
    spied.live++;
    return memset(block + HEADER_SIZE, 0xa5, size);
}

static void VKAPI_CALL on_free(void *user, void *memory)
{
    (void)user;
    if (memory) {
        spied.live--;
        free((char *)memory - HEADER_SIZE);
    }
}

static void *VKAPI_CALL on_reallocation(void *user, void *old, size_t size, size_t alignment,
                                        VkSystemAllocationScope scope)
{
    void *memory = size ? on_allocation(user, size, alignment, scope) : NULL;
    size_t old_size = 0;
    if (old && memory) {
        memcpy(&old_size, (char *)old - HEADER_SIZE, sizeof old_size);
        memcpy(memory, old, old_size < size ? old_size : size);
    }
    on_free(user, old);
    return memory;
}

const VkAllocationCallbacks spied_callbacks = {
    .pfnAllocation = on_allocation, .pfnReallocation = on_reallocation, .pfnFree = on_free};
