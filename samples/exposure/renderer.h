/* The sample's small engine: it draws an HDR scene, and tone-maps that to a screen. A strip of screens stands
 * for the window. */
#ifndef SAMPLES_RENDERER_H
#define SAMPLES_RENDERER_H

#include "passes.h"

#define HDR_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT

enum {
    WIDTH = 208, /* of the scene on the screen, which shows it twice, and then its histogram */
    HEIGHT = 136,
    SCREEN_HEIGHT = 2 * HEIGHT + 48,
    PICTURES = 6, /* screens in the strip */
    FRAMES_IN_FLIGHT = 2
};

struct push {
    float day;
    uint32_t panel, gain_offset;
};

struct frame {
    struct target scene, screen;
    VkDescriptorSet set;
    VkCommandBuffer cmd;
    VkFence fence;
};

struct renderer {
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    struct pass scene, tone_map;
    VkDescriptorPool pool;
    struct buffer strip; /* RGBA8, mappable */
    struct frame frames[FRAMES_IN_FLIGHT];
};

/* Its shaders read `exposure` and `results`. */
struct renderer create_renderer(const struct app *app, VkBuffer exposure, VkBuffer results);
void destroy_renderer(const struct app *app, const struct renderer *renderer);

/* Waits until the frame's last use has ended, gives it a new image for its scene, and begins its commands. */
void begin_frame(const struct app *app, const struct renderer *renderer, struct frame *frame,
                 VkExtent2D size);

/* Leaves the image readable by compute shaders, in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. */
void draw_scene(const struct renderer *renderer, const struct frame *frame, struct push push);

void tone_map(const struct renderer *renderer, const struct frame *frame, struct push push);

/* Copies the screen to its place in the strip, for the host. */
void keep_picture(const struct renderer *renderer, const struct frame *frame, uint32_t picture);

#endif
