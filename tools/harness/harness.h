/* A Vulkan device as an app would have it, imported into the library: buffers, one command buffer, a timer.
 * The benchmark, the self-test and the tests share it. It uses volk's globals, so there is one rig at a time.
 */
#ifndef TOOLS_HARNESS_HARNESS_H
#define TOOLS_HARNESS_HARNESS_H

#include <volk.h>

#include "vkhist_vulkan.h"

#include <stdbool.h>

#define MAX_FAMILIES 32

struct rig {
    vkhist_context *owner; /* of the device, or NULL */
    vkhist_vulkan vulkan;
    vkhist_facts facts;
    vkhist_context *context;
    VkCommandPool pool;
    VkCommandBuffer cmd;
    VkQueryPool timestamps;
    uint32_t timestamp_bits; /* 0 if the queue has no timer */
    double tick_us;
};

struct rig_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped; /* NULL if it is on the device */
};

/* Whatever returns a bool reports its own failure. Close and destroy also after a failure. */
bool rig_open(struct rig *rig, vkhist_context *owner, const char *profile); /* takes the owner over */
void rig_close(struct rig *rig);

/* In place of rig_open, for a zeroed rig that has been given its `vulkan`. */
bool rig_attach(struct rig *rig, const vkhist_options *options);

bool rig_buffer_create(const struct rig *rig, struct rig_buffer *buffer, VkDeviceSize size, bool mapped);
bool rig_allocate(const struct rig *rig, VkMemoryRequirements needs, bool mapped, VkDeviceMemory *memory);
void rig_buffer_destroy(const struct rig *rig, struct rig_buffer *buffer);

/* Commands go between these two. When rig_run returns they have finished, and the host may read. */
bool rig_begin(const struct rig *rig);
bool rig_run(const struct rig *rig);

/* Everything before it happens before everything after it. */
void rig_barrier(const struct rig *rig);
void rig_copy(const struct rig *rig, const struct rig_buffer *from, const struct rig_buffer *to,
              VkDeviceSize size);

/* Times the commands between start and stop. Read the time after rig_run. */
void rig_timer_start(const struct rig *rig);
void rig_timer_stop(const struct rig *rig);
bool rig_timer_read(const struct rig *rig, double *microseconds);

bool vulkan_ok(VkResult result, const char *call);
#define VULKAN_OK(function, ...) vulkan_ok(function(__VA_ARGS__), #function)

bool library_ok(vkhist_status status);

#endif
