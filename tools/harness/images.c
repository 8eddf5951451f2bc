#include "harness/images.h"

#include <string.h>

bool rig_can_sample(const struct rig *rig, VkFormat format)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(rig->vulkan.physical_device, format, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
}

static VkBufferImageCopy whole_level(const struct rig_image *image)
{
    return (VkBufferImageCopy){
        .imageSubresource = {image->aspect ? image->aspect : VK_IMAGE_ASPECT_COLOR_BIT, image->level, 0,
                             image->layers ? image->layers : 1},
        .imageExtent = {image->width, image->height, 1},
    };
}

static size_t size_of(const struct rig_image *image)
{
    return (size_t)image->width * image->height * image->texel_size *
           whole_level(image).imageSubresource.layerCount;
}

static bool create_objects(const struct rig *rig, struct rig_image *image)
{
    VkDevice device = rig->vulkan.device;
    const VkImageSubresourceLayers part = whole_level(image).imageSubresource;
    const uint32_t halvings = image->level + (image->aspect > VK_IMAGE_ASPECT_PLANE_0_BIT);
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = image->video_format ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = image->video_format ? image->video_format : image->format,
        .extent = {image->width << halvings, image->height << halvings, 1},
        .mipLevels = image->level + 1,
        .arrayLayers = part.layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (image->is_output ? VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                                   : VK_IMAGE_USAGE_SAMPLED_BIT),
    };
    if (!VULKAN_OK(vkCreateImage, device, &info, NULL, &image->handle))
        return false;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image->handle, &needs);
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = image->format,
        .subresourceRange = {part.aspectMask, 0, info.mipLevels, 0, part.layerCount},
    };
    return rig_allocate(rig, needs, false, &image->memory) &&
           VULKAN_OK(vkBindImageMemory, device, image->handle, image->memory, 0) &&
           VULKAN_OK(vkCreateImageView, device, &view, NULL, &image->view);
}

static void change_layout(const struct rig *rig, const struct rig_image *image, VkImageLayout from,
                          VkImageLayout to)
{
    const bool is_depth = image->aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                             VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS},
    };
    vkCmdPipelineBarrier(rig->cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
}

bool rig_image_create(const struct rig *rig, struct rig_image *image, const void *texels)
{
    struct rig_buffer upload = {0};
    bool created =
        create_objects(rig, image) && rig_buffer_create(rig, &upload, size_of(image), true) && rig_begin(rig);
    if (created) {
        const VkBufferImageCopy all = whole_level(image);
        memcpy(upload.mapped, texels, size_of(image));
        change_layout(rig, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdCopyBufferToImage(rig->cmd, upload.handle, image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                               1, &all);
        change_layout(rig, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                      image->is_output ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        created = rig_run(rig);
    }
    rig_buffer_destroy(rig, &upload);
    return created;
}

bool rig_image_read(const struct rig *rig, const struct rig_image *output, void *texels)
{
    struct rig_buffer readback = {0};
    bool read = rig_buffer_create(rig, &readback, size_of(output), true) && rig_begin(rig);
    if (read) {
        const VkBufferImageCopy all = whole_level(output);
        const VkImageLayout copied = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        change_layout(rig, output, VK_IMAGE_LAYOUT_GENERAL, copied);
        vkCmdCopyImageToBuffer(rig->cmd, output->handle, copied, readback.handle, 1, &all);
        change_layout(rig, output, copied, VK_IMAGE_LAYOUT_GENERAL);
        read = rig_run(rig);
    }
    if (read)
        memcpy(texels, readback.mapped, size_of(output));
    rig_buffer_destroy(rig, &readback);
    return read;
}

void rig_image_destroy(const struct rig *rig, struct rig_image *image)
{
    vkDestroyImageView(rig->vulkan.device, image->view, NULL);
    vkDestroyImage(rig->vulkan.device, image->handle, NULL);
    vkFreeMemory(rig->vulkan.device, image->memory, NULL);
    *image = (struct rig_image){0};
}
