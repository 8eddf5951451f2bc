#include "record/sets.h"

#include "vulkan/pipelines.h"
#include "vulkan/result.h"

static VkDescriptorImageInfo sampled(VkImageView view, VkImageLayout layout)
{
    return (VkDescriptorImageInfo){VK_NULL_HANDLE, view,
                                   layout ? layout : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

struct views vkhist_views_of(const vkhist_buffers *buffers)
{
    return (struct views){{
        sampled(buffers->image, buffers->image_layout),
        sampled(buffers->chroma_images[0], buffers->image_layout),
        sampled(buffers->chroma_images[1], buffers->image_layout),
        sampled(buffers->mask_image, buffers->mask_layout),
        sampled(buffers->weights_image, buffers->weights_layout),
        {VK_NULL_HANDLE, buffers->output_image, VK_IMAGE_LAYOUT_GENERAL},
    }};
}

static VkWriteDescriptorSet write_of(VkDescriptorSet set, uint32_t binding,
                                     const VkDescriptorImageInfo *image, const VkDescriptorBufferInfo *buffer)
{
    return (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = image ? image_descriptor_type(binding) : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pImageInfo = image,
        .pBufferInfo = buffer,
    };
}

void vkhist_set_write_views(const struct device *device, VkDescriptorSet set, const struct views *views)
{
    VkWriteDescriptorSet writes[VIEWS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < VIEWS; i++) {
        if (views->images[i].imageView)
            writes[count++] = write_of(set, BINDING_IMAGE + i, &views->images[i], NULL);
    }
    if (count != 0)
        device->vk.vkUpdateDescriptorSets(device->handle, count, writes, 0, NULL);
}

/* With all but its views. A kernel's code may name a buffer that it never reads: it gets the counts in that
 * place. And lavapipe crashes on a set whose sampler has not been written, used or not. */
static vkhist_status create_set(const struct device *device, VkDescriptorPool pool,
                                const struct dispatch *dispatch, VkDescriptorSet *set)
{
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &device->set_layout,
    };
    TRY(CALL(device->vk, vkAllocateDescriptorSets, device->handle, &info, set));
    const VkDescriptorImageInfo sampler = {.sampler = device->sampler};
    VkWriteDescriptorSet writes[1 + BUFFER_BINDINGS] = {write_of(*set, BINDING_SAMPLER, &sampler, NULL)};
    for (uint32_t i = 0; i < BUFFER_BINDINGS; i++)
        writes[1 + i] = write_of(
            *set, i, NULL, &dispatch->descriptors[dispatch->descriptors[i].buffer ? i : BINDING_COUNTS]);
    device->vk.vkUpdateDescriptorSets(device->handle, 1 + binding_count(device), writes, 0, NULL);
    return SUCCESS;
}

static vkhist_status create_pool(const struct device *device, uint32_t sets, VkDescriptorPool *pool)
{
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BUFFER_BINDINGS * sets},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, (VIEWS - 1) * sets},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, sets}};
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VkDescriptorPool created = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateDescriptorPool, device->handle, &info, device->allocator, &created));
    *pool = created;
    return SUCCESS;
}

vkhist_status vkhist_sets_create(const struct device *device, struct dispatch *dispatches, size_t length,
                                 const struct views *views, uint32_t slots, VkDescriptorSet *storage,
                                 VkDescriptorPool *pool)
{
    uint32_t sets = 0;
    for (size_t i = 0; i < length; i++)
        sets += 1 + (dispatches[i].takes_pixels ? slots : 0);
    TRY(create_pool(device, sets, pool));
    for (struct dispatch *dispatch = dispatches; dispatch < dispatches + length; dispatch++) {
        TRY(create_set(device, *pool, dispatch, &dispatch->set));
        if (!dispatch->takes_pixels)
            continue;
        vkhist_set_write_views(device, dispatch->set, views);
        dispatch->slot_sets = storage;
        for (uint32_t slot = 0; slot < slots; slot++)
            TRY(create_set(device, *pool, dispatch, storage++));
    }
    return SUCCESS;
}
