#include "vulkan/buffer.h"

#include "vulkan/result.h"

/* Memory with any other flag needs a feature, or is for attachments. */
#define PLAIN_FLAGS                                                                                          \
    (VkMemoryPropertyFlags)(MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT |                                  \
                            VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)

#define LOCAL VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define CACHED (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
#define MAPPABLE_CACHED (MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
#define STORAGE VK_BUFFER_USAGE_STORAGE_BUFFER_BIT

#define MAX_WISHES 3

/* The host reads uncached memory many times more slowly, so it does without coherence first. */
static const struct role {
    VkBufferUsageFlags usage;
    uint32_t wish_count;
    VkMemoryPropertyFlags wishes[MAX_WISHES]; /* the best first */
} roles[] = {
    [BUFFER_UPLOAD] = {STORAGE | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, 2, {MAPPABLE_CACHED, MAPPABLE}},
    [BUFFER_SAMPLES] = {STORAGE | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 2, {LOCAL, 0}},
    [BUFFER_TABLE] = {STORAGE, 2, {MAPPABLE | LOCAL, MAPPABLE}},
    [BUFFER_COUNTS] = {STORAGE | VK_BUFFER_USAGE_TRANSFER_SRC_BIT, 2, {LOCAL, 0}},
    [BUFFER_SCRATCH] = {STORAGE, 2, {LOCAL, 0}},
    [BUFFER_DOWNLOAD] = {STORAGE | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 3, {MAPPABLE_CACHED, CACHED, MAPPABLE}},
    [BUFFER_READBACK] = {VK_BUFFER_USAGE_TRANSFER_DST_BIT, 3, {MAPPABLE_CACHED, CACHED, MAPPABLE}},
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

static vkhist_status create_buffer(const struct device *device, struct buffer *buffer,
                                   const struct role *role, VkDeviceSize size)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = role->usage};
    VkBuffer handle = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateBuffer, device->handle, &info, device->allocator, &handle));
    buffer->handle = handle;

    VkMemoryRequirements requirements;
    device->vk.vkGetBufferMemoryRequirements(device->handle, handle, &requirements);
    vkhist_status status;
    uint32_t wish = 0;
    do {
        buffer->flags = role->wishes[wish++];
        status = vkhist_memory_allocate(device, &requirements, buffer->flags, NULL, &buffer->memory);
    } while (status.code != VKHIST_OK && wish < role->wish_count);
    TRY(status);

    TRY(CALL(device->vk, vkBindBufferMemory, device->handle, handle, buffer->memory, 0));
    if (buffer->flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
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
    const vkhist_status status = create_buffer(device, buffer, &roles[role], size);
    if (status.code != VKHIST_OK)
        vkhist_buffer_destroy(device, buffer);
    return status;
}

vkhist_status vkhist_buffer_invalidate(const struct device *device, const struct buffer *buffer)
{
    if (buffer->flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
        return SUCCESS;
    const VkMappedMemoryRange all = {
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = buffer->memory, .size = VK_WHOLE_SIZE};
    return CALL(device->vk, vkInvalidateMappedMemoryRanges, device->handle, 1, &all);
}

void vkhist_buffer_destroy(const struct device *device, struct buffer *buffer)
{
    if (buffer->handle)
        device->vk.vkDestroyBuffer(device->handle, buffer->handle, device->allocator);
    if (buffer->memory)
        device->vk.vkFreeMemory(device->handle, buffer->memory, device->allocator);
    *buffer = (struct buffer){0};
}
