/* Images on the harness. */
#pragma once

#include "harness/harness.h"

/* Set the fields up to `handle`; zero is the plain choice. */
struct harness_image {
    VkFormat format;
    uint32_t width, height, texel_size; /* of what is viewed: its level and plane */
    uint32_t level;
    uint32_t layers; /* more than 0 makes an array view */
    VkImageAspectFlags aspect;
    VkFormat video_format; /* of the image, if the view is of one of its planes, at half the size but for
                              plane 0 */
    bool is_output;        /* has storage usage in place of sampled, and is in the general layout */
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
};

bool harness_can_sample(const struct harness *harness, VkFormat format);

/* `texels` fills the level's layers, with no gaps. Each reports its own failure. Destroy also after one. */
bool harness_image_create(const struct harness *harness, struct harness_image *image, const void *texels);
bool harness_image_read(const struct harness *harness, const struct harness_image *output, void *texels);
void harness_image_destroy(const struct harness *harness, struct harness_image *image);
