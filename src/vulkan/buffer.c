#include "vulkan/buffer.h"

#include "vulkan/result.h"

/* Memory with any other flag needs a feature, or is for attachments. */
#define PLAIN_FLAGS                                                                                          \
    (VkMemoryPropertyFlags)(MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT |                                  \
                            VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)

static const struct role {
    VkBufferUsageFlags usage;
    VkMemoryPropertyFlags needed;
    VkMemoryPropertyFlags preferred;
} roles[] = {
    [BUFFER_UPLOAD] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MAPPABLE,
                       VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [BUFFER_SAMPLES] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 0,
                        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_TABLE] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_COUNTS] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, 0,
                       VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_SCRATCH] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [BUFFER_DOWNLOAD] = {VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [BUFFER_READBACK] = {VK_BUFFER_USAGE_TRANSFER_DST_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
};

static bool is_suitable(const struct device *device, uint32_t type, VkMemoryPropertyFlags flags,
                        VkDeviceSize size)
{
    const VkMemoryType *offered = &device->memory.memoryTypes[type];
    return (offered->propertyFlags & flags) == flags && !(offered->propertyFlags & ~PLAIN_FLAGS) &&
           size <= device->memory.memoryHeaps[offered->heapIndex].size;
}

/* Drivers list the types so that the first with the wanted flags is the best. */
vkhist_status vkhist_memory_allocate(const struct device *device, const VkMemoryRequirements *requirements,
                                     VkMemoryPropertyFlags flags, const void *next, VkDeviceMemory *memory)
{
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
        if (!(requirements->memoryTypeBits >> type & 1) ||
            !is_suitable(device, type, flags, requirements->size))
            continue;
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, requirements->size,
                                           type};
        VkDeviceMemory allocated = VK_NULL_HANDLE;
        TRY(CALL(device->vk, vkAllocateMemory, device->handle, &info, device->allocator, &allocated));
        *memory = allocated;
        return SUCCESS;
    }
    return FAIL(VKHIST_OUT_OF_MEMORY, "the device has no heap of %" PRIu64 " bytes with memory flags %#x",
                requirements->size, (unsigned)flags);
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
    if (vkhist_memory_allocate(device, &requirements, role->needed | role->preferred, NULL, &buffer->memory)
            .code == VKHIST_OK)
        buffer->is_local = role->preferred & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    else
        TRY(vkhist_memory_allocate(device, &requirements, role->needed, NULL, &buffer->memory));

    TRY(CALL(device->vk, vkBindBufferMemory, device->handle, handle, buffer->memory, 0));
    if (role->needed & MAPPABLE)
        TRY(CALL(device->vk, vkMapMemory, device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0,
                 &buffer->mapped));
    buffer->size = size;
    return SUCCESS;
}

vkhist_status vkhist_buffer_reserve(const struct device *device, struct buffer *buffer, enum buffer_role role,
                                    VkDeviceSize size)
{
    if (buffer->size >= size)
        return SUCCESS;
    if (size > device->facts.max_allocation_size)
        return UNSUPPORTED("this description needs a buffer of %" PRIu64
                           " bytes; the device's limit is %" PRIu64,
                           size, device->facts.max_allocation_size);
    vkhist_buffer_destroy(device, buffer);
    const vkhist_status status = create(device, buffer, &roles[role], size);
    if (status.code != VKHIST_OK)
        vkhist_buffer_destroy(device, buffer);
    return status;
}

void vkhist_buffer_destroy(const struct device *device, struct buffer *buffer)
{
    if (buffer->handle)
        device->vk.vkDestroyBuffer(device->handle, buffer->handle, device->allocator);
    if (buffer->memory)
        device->vk.vkFreeMemory(device->handle, buffer->memory, device->allocator);
    *buffer = (struct buffer){0};
}
