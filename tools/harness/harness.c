#include "harness/harness.h"

#include "common/report.h"

#include <string.h>

bool vulkan_ok(VkResult result, const char *call)
{
    return result >= VK_SUCCESS || FAILED("%s failed with VkResult %d", call, (int)result);
}

bool library_ok(vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s", status.message);
}

static bool create_commands(struct harness *harness)
{
    VkDevice device = harness->vulkan.device;
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = harness->vulkan.queue_family};
    const VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = 2};
    if (!VULKAN_OK(vkCreateCommandPool, device, &pool, NULL, &harness->pool))
        return false;
    const VkCommandBufferAllocateInfo cmd = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = harness->pool,
                                             .commandBufferCount = 1};
    return VULKAN_OK(vkAllocateCommandBuffers, device, &cmd, &harness->cmd) &&
           VULKAN_OK(vkCreateQueryPool, device, &queries, NULL, &harness->timestamps);
}

bool harness_attach(struct harness *harness, const vkhist_options *options)
{
    const vkhist_vulkan *vulkan = &harness->vulkan;
    volkInitializeCustom(vulkan->get_instance_proc_addr);
    volkLoadInstance(vulkan->instance);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(vulkan->physical_device, &properties);
    harness->tick_us = properties.limits.timestampPeriod / 1000.0;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    vkGetPhysicalDeviceQueueFamilyProperties(vulkan->physical_device, &(uint32_t){MAX_FAMILIES}, families);
    harness->timestamp_bits = families[vulkan->queue_family].timestampValidBits;
    harness->facts.struct_size = sizeof harness->facts;
    return create_commands(harness) && library_ok(vkhist_import(vulkan, options, &harness->context)) &&
           library_ok(vkhist_get_facts(harness->context, &harness->facts));
}

bool harness_open(struct harness *harness, vkhist_context *owner, const char *profile)
{
    *harness = (struct harness){.owner = owner, .vulkan.struct_size = sizeof harness->vulkan};
    return library_ok(vkhist_get_vulkan(owner, &harness->vulkan)) &&
           harness_attach(harness, VKHIST_OPTIONS(.profile = profile));
}

void harness_close(struct harness *harness)
{
    vkhist_destroy(harness->context);
    if (harness->pool) {
        vkDestroyQueryPool(harness->vulkan.device, harness->timestamps, NULL);
        vkDestroyCommandPool(harness->vulkan.device, harness->pool, NULL);
    }
    vkhist_destroy(harness->owner);
    *harness = (struct harness){0};
}

static uint32_t memory_type(const struct harness *harness, uint32_t allowed, bool mapped)
{
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags wishes[] = {mapped ? mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                   : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                            mappable};
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(harness->vulkan.physical_device, &memory);
    for (size_t wish = 0; wish < COUNT_OF(wishes); wish++) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
            const VkMemoryPropertyFlags flags = memory.memoryTypes[type].propertyFlags;
            if (allowed >> type & 1 && (flags & wishes[wish]) == wishes[wish] &&
                !(flags & VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD))
                return type;
        }
    }
    return 0; /* not reached: Vulkan promises every buffer a mappable type */
}

bool harness_allocate(const struct harness *harness, VkMemoryRequirements needs, bool mapped,
                      VkDeviceMemory *memory)
{
    const VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = memory_type(harness, needs.memoryTypeBits, mapped),
    };
    return VULKAN_OK(vkAllocateMemory, harness->vulkan.device, &info, NULL, memory);
}

bool harness_buffer_create(const struct harness *harness, struct harness_buffer *buffer, VkDeviceSize size,
                           bool mapped)
{
    VkDevice device = harness->vulkan.device;
    *buffer = (struct harness_buffer){.size = size};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    if (!VULKAN_OK(vkCreateBuffer, device, &info, NULL, &buffer->handle))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
    return harness_allocate(harness, needs, mapped, &buffer->memory) &&
           VULKAN_OK(vkBindBufferMemory, device, buffer->handle, buffer->memory, 0) &&
           (!mapped || VULKAN_OK(vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped));
}

void harness_buffer_destroy(const struct harness *harness, struct harness_buffer *buffer)
{
    if (buffer->handle) {
        vkDestroyBuffer(harness->vulkan.device, buffer->handle, NULL);
        vkFreeMemory(harness->vulkan.device, buffer->memory, NULL);
    }
    *buffer = (struct harness_buffer){0};
}

vkhist_status plan_and_bind(vkhist_context *context, const vkhist_desc *desc, const vkhist_buffers *buffers,
                            vkhist_binding **binding)
{
    vkhist_plan *plan = NULL;
    vkhist_status status = vkhist_plan_create(context, desc, &plan);
    if (status.code == VKHIST_OK)
        status = vkhist_binding_create(plan, buffers, binding);
    vkhist_plan_destroy(plan);
    return status;
}

void harness_barrier(const struct harness *harness)
{
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = writes,
        .dstAccessMask =
            writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(harness->cmd, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL,
                         0, NULL);
}

void harness_copy(const struct harness *harness, const struct harness_buffer *from,
                  const struct harness_buffer *to, VkDeviceSize size)
{
    vkCmdCopyBuffer(harness->cmd, from->handle, to->handle, 1, &(VkBufferCopy){.size = size});
}

bool harness_begin(const struct harness *harness)
{
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    if (!VULKAN_OK(vkResetCommandPool, harness->vulkan.device, harness->pool, 0) ||
        !VULKAN_OK(vkBeginCommandBuffer, harness->cmd, &info))
        return false;
    vkCmdResetQueryPool(harness->cmd, harness->timestamps, 0, 2);
    return true;
}

bool harness_run(const struct harness *harness)
{
    harness_barrier(harness);
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &harness->cmd};
    return VULKAN_OK(vkEndCommandBuffer, harness->cmd) &&
           VULKAN_OK(vkQueueSubmit, harness->vulkan.queue, 1, &info, VK_NULL_HANDLE) &&
           VULKAN_OK(vkQueueWaitIdle, harness->vulkan.queue);
}

static bool copy_now(const struct harness *harness, const struct harness_buffer *from,
                     const struct harness_buffer *to, size_t size)
{
    if (!harness_begin(harness))
        return false;
    harness_copy(harness, from, to, size);
    return harness_run(harness);
}

bool harness_buffer_upload(const struct harness *harness, struct harness_buffer *buffer, const void *bytes,
                           size_t size)
{
    struct harness_buffer staging = {0};
    /* Shaders read whole words. */
    bool copied = harness_buffer_create(harness, buffer, (size + 3) / 4 * 4, false) &&
                  harness_buffer_create(harness, &staging, size, true);
    if (copied)
        memcpy(staging.mapped, bytes, size);
    copied = copied && copy_now(harness, &staging, buffer, size);
    harness_buffer_destroy(harness, &staging);
    return copied;
}

bool harness_buffer_read(const struct harness *harness, const struct harness_buffer *buffer, void *bytes,
                         size_t size)
{
    struct harness_buffer staging;
    const bool copied =
        harness_buffer_create(harness, &staging, size, true) && copy_now(harness, buffer, &staging, size);
    if (copied)
        memcpy(bytes, staging.mapped, size);
    harness_buffer_destroy(harness, &staging);
    return copied;
}

bool harness_timer_start(const struct harness *harness)
{
    if (harness->timestamp_bits == 0)
        return FAILED("%s has no timestamps to time with", harness->facts.name);
    harness_barrier(harness);
    vkCmdWriteTimestamp(harness->cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, harness->timestamps, 0);
    return true;
}

void harness_timer_stop(const struct harness *harness)
{
    vkCmdWriteTimestamp(harness->cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, harness->timestamps, 1);
}

bool harness_timer_read(const struct harness *harness, double *microseconds)
{
    uint64_t ticks[2] = {0};
    bool read =
        VULKAN_OK(vkGetQueryPoolResults, harness->vulkan.device, harness->timestamps, 0, 2, sizeof ticks,
                  ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    *microseconds =
        (double)((ticks[1] - ticks[0]) & UINT64_MAX >> (64 - harness->timestamp_bits)) * harness->tick_us;
    return read;
}
