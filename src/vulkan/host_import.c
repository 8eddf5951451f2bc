#include "vulkan/host_import.h"

#include "base/numbers.h"
#include "base/pages.h"
#include "vulkan/result.h"

#define HOST_ALLOCATION VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT

struct pages {
    const char *start;
    size_t before, size;
};

static struct pages pages_around(const struct device *device, const void *bytes, size_t size)
{
    const uint32_t alignment = device->facts.import_alignment;
    const size_t before = (uintptr_t)bytes % alignment;
    return (struct pages){(const char *)bytes - before, before, (size_t)round_up(before + size, alignment)};
}

static vkhist_status create_external_buffer(const struct device *device, VkDeviceSize size,
                                            struct buffer *buffer)
{
    const VkExternalMemoryBufferCreateInfo external = {VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                       NULL, HOST_ALLOCATION};
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .pNext = &external,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkBuffer handle = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateBuffer, device->handle, &info, device->allocator, &handle));
    *buffer = (struct buffer){.handle = handle, .size = size};
    return SUCCESS;
}

/* Some versions of MoltenVK offer the extension, and then refuse every buffer for it (their issue 2619). */
void vkhist_host_import_begin(struct device *device)
{
    if (device->facts.import_alignment == 0)
        return;
    device->vk.vkGetMemoryHostPointerPropertiesEXT =
        (PFN_vkGetMemoryHostPointerPropertiesEXT)device->instance.vk.vkGetDeviceProcAddr(
            device->handle, "vkGetMemoryHostPointerPropertiesEXT");
    struct buffer trial = {0};
    if (!device->vk.vkGetMemoryHostPointerPropertiesEXT ||
        create_external_buffer(device, device->facts.import_alignment, &trial).code != VKHIST_OK)
        device->facts.import_alignment = 0;
    vkhist_buffer_destroy(device, &trial);
}

bool vkhist_can_import(const struct device *device, const void *bytes, size_t size)
{
    const struct pages pages = pages_around(device, bytes, size);
    return vkhist_pages_are_plain(pages.start, pages.size);
}

vkhist_status vkhist_buffer_import(const struct device *device, const void *bytes, size_t size,
                                   struct buffer *buffer, VkDescriptorBufferInfo *where)
{
    const struct pages pages = pages_around(device, bytes, size);
    if (pages.size > device->facts.max_allocation_size)
        return UNSUPPORTED("the pages are too many for one allocation");
    VkMemoryHostPointerPropertiesEXT allowed = {.sType =
                                                    VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    TRY(CALL(device->vk, vkGetMemoryHostPointerPropertiesEXT, device->handle, HOST_ALLOCATION, pages.start,
             &allowed));
    TRY(create_external_buffer(device, pages.size, buffer));
    VkMemoryRequirements requirements;
    device->vk.vkGetBufferMemoryRequirements(device->handle, buffer->handle, &requirements);
    if (requirements.size > pages.size)
        return UNSUPPORTED("the buffer needs more than its pages");
    requirements.size = pages.size;
    requirements.memoryTypeBits &= allowed.memoryTypeBits;
    const VkImportMemoryHostPointerInfoEXT import = {VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
                                                     NULL, HOST_ALLOCATION, (void *)pages.start};
    TRY(vkhist_memory_allocate(device, &requirements, MAPPABLE, &import, &buffer->memory));
    *where = (VkDescriptorBufferInfo){buffer->handle, pages.before, pages.size - pages.before};
    return CALL(device->vk, vkBindBufferMemory, device->handle, buffer->handle, buffer->memory, 0);
}
