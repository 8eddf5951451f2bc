#include "device/buffer.h"

#include "device/result.h"

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

static const struct role {
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags needed;
    VkMemoryPropertyFlags preferred;
} roles[] = {
    [BUFFER_UPLOAD] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [BUFFER_TABLE] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_COUNTS] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, 0,
                       VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_SCRATCH] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_DOWNLOAD] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [BUFFER_READBACK] = {VK_BUFFER_USAGE_TRANSFER_DST_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
};

/* Drivers list the types so that the first with the wanted flags is the best. */
static vkhist_status allocate(const struct device *device, const VkMemoryRequirements *requirements,
                              VkMemoryPropertyFlags flags, VkDeviceMemory *memory)
{
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if (!(requirements->memoryTypeBits >> type & 1) ||
            (device->memory.memoryTypes[type].propertyFlags & flags) != flags)
            continue;
        const VkMemoryAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .allocationSize = requirements->size,
            .memoryTypeIndex = type,
        };
        return CALL(device->vk, vkAllocateMemory, device->handle, &info, device->allocator, memory);
    }
    return FAIL(VKHIST_UNSUPPORTED, "the device has no memory type with flags %#x", (unsigned)flags);
}

static vkhist_status create(const struct device *device, struct buffer *buffer, const struct role *role,
                            VkDeviceSize size)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = role->usage};
    VkBuffer handle = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateBuffer, device->handle, &info, device->allocator, &handle));
    buffer->handle = handle;

    VkMemoryRequirements requirements;
    device->vk.vkGetBufferMemoryRequirements(device->handle, handle, &requirements);
    VkDeviceMemory memory = VK_NULL_HANDLE;
    if (allocate(device, &requirements, role->needed | role->preferred, &memory).code == VKHIST_OK)
        buffer->is_local = role->preferred & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    else
        TRY(allocate(device, &requirements, role->needed, &memory));
    buffer->memory = memory;

    TRY(CALL(device->vk, vkBindBufferMemory, device->handle, handle, memory, 0));
    if (role->needed & MAPPABLE)
        TRY(CALL(device->vk, vkMapMemory, device->handle, memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped));
    buffer->size = size;
    return SUCCESS;
}

vkhist_status vkhist_buffer_reserve(const struct device *device, struct buffer *buffer, enum buffer_role role,
                                    VkDeviceSize size)
{
    if (buffer->size >= size)
        return SUCCESS;
    vkhist_buffer_destroy(device, buffer);
    return create(device, buffer, &roles[role], size);
}

void vkhist_buffer_destroy(const struct device *device, struct buffer *buffer)
{
    if (buffer->handle)
        device->vk.vkDestroyBuffer(device->handle, buffer->handle, device->allocator);
    if (buffer->memory)
        device->vk.vkFreeMemory(device->handle, buffer->memory, device->allocator);
    *buffer = (struct buffer){0};
}
