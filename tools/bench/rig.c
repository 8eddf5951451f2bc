#include "bench/rig.h"

#include "report.h"

#include <string.h>

#define MAX_LISTED 64

bool vulkan_ok(VkResult result, const char *call)
{
    return result >= VK_SUCCESS || FAILED("%s failed with VkResult %d", call, (int)result);
}

bool library_ok(vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s", status.message);
}

/* On Apple, the instance and the device each need the extension that admits MoltenVK. */
static bool create_instance(struct rig *rig, unsigned wishes)
{
    const char *extensions[2] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledExtensionCount = wishes & RIG_DEBUG_UTILS ? 1 : 0,
        .ppEnabledExtensionNames = extensions,
    };
#ifdef __APPLE__
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
#endif
    if (!vulkan_ok(volkInitialize(), "volkInitialize") ||
        !VULKAN_OK(vkCreateInstance, &info, NULL, &rig->vulkan.instance))
        return false;
    volkLoadInstance(rig->vulkan.instance);
    rig->vulkan.get_instance_proc_addr = vkGetInstanceProcAddr;
    return true;
}

static bool find_device(struct rig *rig)
{
    VkPhysicalDevice devices[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    if (!VULKAN_OK(vkEnumeratePhysicalDevices, rig->vulkan.instance, &count, devices))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
        VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &id};
        vkGetPhysicalDeviceProperties2(devices[i], &all);
        if (memcmp(id.deviceUUID, rig->facts.uuid, VK_UUID_SIZE) == 0 &&
            strcmp(all.properties.deviceName, rig->facts.name) == 0) {
            rig->vulkan.physical_device = devices[i];
            rig->tick_us = all.properties.limits.timestampPeriod / 1000.0;
            return true;
        }
    }
    return FAILED("%s is not a Vulkan device", rig->facts.name);
}

static bool create_device(struct rig *rig, unsigned wishes)
{
    vkhist_vulkan *vulkan = &rig->vulkan;
    VkQueueFamilyProperties families[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    vkGetPhysicalDeviceQueueFamilyProperties(vulkan->physical_device, &count, families);
    while (vulkan->queue_family + 1 < count &&
           !(families[vulkan->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        vulkan->queue_family++;
    for (uint32_t i = 0; i < count && wishes & RIG_COMPUTE_QUEUE; i++) {
        if ((families[i].queueFlags & (VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT)) == VK_QUEUE_COMPUTE_BIT)
            vulkan->queue_family = i;
    }
    rig->timestamp_bits = families[vulkan->queue_family].timestampValidBits;

    const char *portability = "VK_KHR_portability_subset";
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = vulkan->queue_family,
                                                        .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
        .ppEnabledExtensionNames = &portability,
    };
#ifdef __APPLE__
    info.enabledExtensionCount = 1;
#endif
    if (!VULKAN_OK(vkCreateDevice, vulkan->physical_device, &info, NULL, &vulkan->device))
        return false;
    vkGetDeviceQueue(vulkan->device, vulkan->queue_family, 0, &vulkan->queue);
    return true;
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

bool rig_open(struct rig *rig, const vkhist_facts *device, unsigned wishes)
{
    *rig = (struct rig){.vulkan = {.struct_size = sizeof rig->vulkan}, .facts = *device};
    return create_instance(rig, wishes) && find_device(rig) && create_device(rig, wishes) &&
           create_commands(rig) && library_ok(vkhist_import(&rig->vulkan, NULL, &rig->context));
}

void rig_close(struct rig *rig)
{
    vkhist_destroy(rig->context);
    if (rig->vulkan.device) {
        vkDestroyQueryPool(rig->vulkan.device, rig->timestamps, NULL);
        vkDestroyCommandPool(rig->vulkan.device, rig->pool, NULL);
        vkDestroyDevice(rig->vulkan.device, NULL);
    }
    if (rig->vulkan.instance)
        vkDestroyInstance(rig->vulkan.instance, NULL);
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
            if (allowed >> type & 1 &&
                (memory.memoryTypes[type].propertyFlags & wishes[wish]) == wishes[wish])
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
