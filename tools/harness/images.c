#include "harness/images.h"

#include <string.h>

bool harness_can_sample(const struct harness *harness, VkFormat format)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(harness->vulkan.physical_device, format, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
}

static VkBufferImageCopy whole_level(const struct harness_image *image)
{
    return (VkBufferImageCopy){
        .imageSubresource = {image->aspect ? image->aspect : VK_IMAGE_ASPECT_COLOR_BIT, image->level, 0,
                             image->layers ? image->layers : 1},
        .imageExtent = {image->width, image->height, 1},
    };
}

static size_t size_of(const struct harness_image *image)
{
    return (size_t)image->width * image->height * image->texel_size *
           whole_level(image).imageSubresource.layerCount;
}

static bool create_objects(const struct harness *harness, struct harness_image *image)
{
    VkDevice device = harness->vulkan.device;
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
    return harness_allocate(harness, needs, false, &image->memory) &&
           VULKAN_OK(vkBindImageMemory, device, image->handle, image->memory, 0) &&
           VULKAN_OK(vkCreateImageView, device, &view, NULL, &image->view);
}

static void change_layout(const struct harness *harness, const struct harness_image *image,
                          VkImageLayout from, VkImageLayout to)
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
    vkCmdPipelineBarrier(harness->cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         0, 0, NULL, 0, NULL, 1, &barrier);
}

bool harness_image_create(const struct harness *harness, struct harness_image *image, const void *texels)
{
    struct harness_buffer upload = {0};
    bool created = create_objects(harness, image) &&
                   harness_buffer_create(harness, &upload, size_of(image), true) && harness_begin(harness);
    if (created) {
        const VkBufferImageCopy all = whole_level(image);
        memcpy(upload.mapped, texels, size_of(image));
        change_layout(harness, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdCopyBufferToImage(harness->cmd, upload.handle, image->handle,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &all);
        change_layout(harness, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                      image->is_output ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        created = harness_run(harness);
    }
    harness_buffer_destroy(harness, &upload);
    return created;
}

bool harness_image_read(const struct harness *harness, const struct harness_image *output, void *texels)
{
    struct harness_buffer readback = {0};
    bool read = harness_buffer_create(harness, &readback, size_of(output), true) && harness_begin(harness);
    if (read) {
        const VkBufferImageCopy all = whole_level(output);
        const VkImageLayout copied = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        change_layout(harness, output, VK_IMAGE_LAYOUT_GENERAL, copied);
        vkCmdCopyImageToBuffer(harness->cmd, output->handle, copied, readback.handle, 1, &all);
        change_layout(harness, output, copied, VK_IMAGE_LAYOUT_GENERAL);
        read = harness_run(harness);
    }
    if (read)
        memcpy(texels, readback.mapped, size_of(output));
    harness_buffer_destroy(harness, &readback);
    return read;
}

void harness_image_destroy(const struct harness *harness, struct harness_image *image)
{
    vkDestroyImageView(harness->vulkan.device, image->view, NULL);
    vkDestroyImage(harness->vulkan.device, image->handle, NULL);
    vkFreeMemory(harness->vulkan.device, image->memory, NULL);
    *image = (struct harness_image){0};
}
