#include "harness/harness.h"

#include "report.h"

bool vulkan_ok(VkResult result, const char *call)
{
    return result >= VK_SUCCESS || FAILED("%s failed with VkResult %d", call, (int)result);
}

bool library_ok(vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s", status.message);
}

static bool create_commands(struct rig *rig)
{
    VkDevice device = rig->vulkan.device;
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = rig->vulkan.queue_family};
    const VkQueryPoolCreateInfo queries = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = 2};
    if (!VULKAN_OK(vkCreateCommandPool, device, &pool, NULL, &rig->pool))
        return false;
    const VkCommandBufferAllocateInfo cmd = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = rig->pool,
                                             .commandBufferCount = 1};
    return VULKAN_OK(vkAllocateCommandBuffers, device, &cmd, &rig->cmd) &&
           VULKAN_OK(vkCreateQueryPool, device, &queries, NULL, &rig->timestamps);
}

bool rig_attach(struct rig *rig, const vkhist_options *options)
{
    const vkhist_vulkan *vulkan = &rig->vulkan;
    volkInitializeCustom(vulkan->get_instance_proc_addr);
    volkLoadInstance(vulkan->instance);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(vulkan->physical_device, &properties);
    rig->tick_us = properties.limits.timestampPeriod / 1000.0;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    vkGetPhysicalDeviceQueueFamilyProperties(vulkan->physical_device, &(uint32_t){MAX_FAMILIES}, families);
    rig->timestamp_bits = families[vulkan->queue_family].timestampValidBits;
    rig->facts.struct_size = sizeof rig->facts;
    return create_commands(rig) && library_ok(vkhist_import(vulkan, options, &rig->context)) &&
           library_ok(vkhist_get_facts(rig->context, &rig->facts));
}

bool rig_open(struct rig *rig, vkhist_context *owner, const char *profile)
{
    *rig = (struct rig){.owner = owner, .vulkan.struct_size = sizeof rig->vulkan};
    return library_ok(vkhist_get_vulkan(owner, &rig->vulkan)) &&
           rig_attach(rig, VKHIST_OPTIONS(.profile = profile));
}

void rig_close(struct rig *rig)
{
    vkhist_destroy(rig->context);
    if (rig->pool) {
        vkDestroyQueryPool(rig->vulkan.device, rig->timestamps, NULL);
        vkDestroyCommandPool(rig->vulkan.device, rig->pool, NULL);
    }
    vkhist_destroy(rig->owner);
    *rig = (struct rig){0};
}

static uint32_t memory_type(const struct rig *rig, uint32_t allowed, bool mapped)
{
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags wishes[] = {mapped ? mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                   : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                            mappable};
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(rig->vulkan.physical_device, &memory);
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

bool rig_allocate(const struct rig *rig, VkMemoryRequirements needs, bool mapped, VkDeviceMemory *memory)
{
    const VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = memory_type(rig, needs.memoryTypeBits, mapped),
    };
    return VULKAN_OK(vkAllocateMemory, rig->vulkan.device, &info, NULL, memory);
}

bool rig_buffer_create(const struct rig *rig, struct rig_buffer *buffer, VkDeviceSize size, bool mapped)
{
    VkDevice device = rig->vulkan.device;
    *buffer = (struct rig_buffer){.size = size};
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
    return rig_allocate(rig, needs, mapped, &buffer->memory) &&
           VULKAN_OK(vkBindBufferMemory, device, buffer->handle, buffer->memory, 0) &&
           (!mapped || VULKAN_OK(vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped));
}

void rig_buffer_destroy(const struct rig *rig, struct rig_buffer *buffer)
{
    if (buffer->handle) {
        vkDestroyBuffer(rig->vulkan.device, buffer->handle, NULL);
        vkFreeMemory(rig->vulkan.device, buffer->memory, NULL);
    }
    *buffer = (struct rig_buffer){0};
}

void rig_barrier(const struct rig *rig)
{
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = writes,
        .dstAccessMask =
            writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(rig->cmd, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                         NULL);
}

void rig_copy(const struct rig *rig, const struct rig_buffer *from, const struct rig_buffer *to,
              VkDeviceSize size)
{
    vkCmdCopyBuffer(rig->cmd, from->handle, to->handle, 1, &(VkBufferCopy){.size = size});
}

bool rig_begin(const struct rig *rig)
{
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    if (!VULKAN_OK(vkResetCommandPool, rig->vulkan.device, rig->pool, 0) ||
        !VULKAN_OK(vkBeginCommandBuffer, rig->cmd, &info))
        return false;
    vkCmdResetQueryPool(rig->cmd, rig->timestamps, 0, 2);
    return true;
}

bool rig_run(const struct rig *rig)
{
    rig_barrier(rig);
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &rig->cmd};
    return VULKAN_OK(vkEndCommandBuffer, rig->cmd) &&
           VULKAN_OK(vkQueueSubmit, rig->vulkan.queue, 1, &info, VK_NULL_HANDLE) &&
           VULKAN_OK(vkQueueWaitIdle, rig->vulkan.queue);
}

void rig_timer_start(const struct rig *rig)
{
    rig_barrier(rig);
    vkCmdWriteTimestamp(rig->cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, rig->timestamps, 0);
}

void rig_timer_stop(const struct rig *rig)
{
    vkCmdWriteTimestamp(rig->cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, rig->timestamps, 1);
}

bool rig_timer_read(const struct rig *rig, double *microseconds)
{
    uint64_t ticks[2] = {0};
    bool read = VULKAN_OK(vkGetQueryPoolResults, rig->vulkan.device, rig->timestamps, 0, 2, sizeof ticks,
                          ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    *microseconds = (double)((ticks[1] - ticks[0]) & UINT64_MAX >> (64 - rig->timestamp_bits)) * rig->tick_us;
    return read;
}
