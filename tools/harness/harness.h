/* A Vulkan device as an app would have it, imported into the library: buffers, one command buffer, a timer.
 * The benchmark, the self-test and the tests share it. It uses volk's globals: only one can be open. */
#pragma once

#include <volk.h>

#include "vkhist_vulkan.h"

#include <stdbool.h>

#define MAX_FAMILIES 32

struct harness {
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

struct harness_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *mapped; /* NULL if it is on the device */
};

/* Whatever returns a bool reports its own failure. Close and destroy also after a failure.
 * The harness uses the Vulkan device of `owner`, and destroys that context when it closes. */
bool harness_open(struct harness *harness, vkhist_context *owner, const char *profile);
void harness_close(struct harness *harness);

/* In place of harness_open, for a zeroed harness that has been given its `vulkan`. */
bool harness_attach(struct harness *harness, const vkhist_options *options);

bool harness_buffer_create(const struct harness *harness, struct harness_buffer *buffer, VkDeviceSize size,
                           bool mapped);
bool harness_allocate(const struct harness *harness, VkMemoryRequirements needs, bool mapped,
                      VkDeviceMemory *memory);
void harness_buffer_destroy(const struct harness *harness, struct harness_buffer *buffer);

/* The first creates a buffer on the device that holds these bytes. Each makes a submission of its own. */
bool harness_buffer_upload(const struct harness *harness, struct harness_buffer *buffer, const void *bytes,
                           size_t size);
bool harness_buffer_read(const struct harness *harness, const struct harness_buffer *buffer, void *bytes,
                         size_t size);

static inline VkDescriptorBufferInfo harness_whole(const struct harness_buffer *buffer)
{
    return (VkDescriptorBufferInfo){buffer->handle, 0, buffer->size};
}

/* Makes a plan for `desc`, binds it, and destroys it: a binding does not need its plan. */
vkhist_status plan_and_bind(vkhist_context *context, const vkhist_desc *desc, const vkhist_buffers *buffers,
                            vkhist_binding **binding);

/* Commands go between these two. When harness_run returns they have finished, and the host may read. */
bool harness_begin(const struct harness *harness);
bool harness_run(const struct harness *harness);

/* Everything before it happens before everything after it. */
void harness_barrier(const struct harness *harness);
void harness_copy(const struct harness *harness, const struct harness_buffer *from,
                  const struct harness_buffer *to, VkDeviceSize size);

/* Times the commands between start and stop. Read the time after harness_run. */
bool harness_timer_start(const struct harness *harness);
void harness_timer_stop(const struct harness *harness);
bool harness_timer_read(const struct harness *harness, double *microseconds);

bool vulkan_ok(VkResult result, const char *call);
#define VULKAN_OK(function, ...) vulkan_ok(function(__VA_ARGS__), #function)

bool library_ok(vkhist_status status);
