/* The sample's small engine: it draws an HDR scene, and tone-maps it into a strip of pictures. */
#ifndef SAMPLES_RENDERER_H
#define SAMPLES_RENDERER_H

#include "app.h"

#define HDR_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT

enum {
    WIDTH = 208,
    HEIGHT = 136,
    PICTURES = 6, /* in each of the strip's two rows */
    FRAMES_IN_FLIGHT = 2
};

struct frame {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkDescriptorSet set;
    VkCommandBuffer cmd;
    VkFence fence;
};

struct renderer {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline scene, tone_map;
    VkDescriptorPool pool;
    struct buffer strip; /* RGBA8, mappable */
    struct frame frames[FRAMES_IN_FLIGHT];
};

/* The tone mapping reads `exposure`. */
struct renderer create_renderer(const struct app *app, VkBuffer exposure);
void destroy_renderer(const struct app *app, const struct renderer *renderer);

/* Leaves the image readable by compute shaders, in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. */
void draw_scene(const struct renderer *renderer, const struct frame *frame, float day);

void tone_map(const struct renderer *renderer, const struct frame *frame, uint32_t picture);

#endif
