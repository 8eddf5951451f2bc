/* A render pass that draws one fragment shader over its target. */
#ifndef SAMPLES_PASSES_H
#define SAMPLES_PASSES_H

#include "app.h"

#define COMPUTE VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
#define FRAGMENT VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT

struct pass {
    VkFormat format;
    VkImageUsageFlags usage; /* of the target afterwards: it is sampled, or copied from */
    VkRenderPass handle;
    VkPipeline pipeline;
};

struct target {
    VkExtent2D size;
    struct image image;
    VkFramebuffer framebuffer;
};

struct pass create_pass(VkDevice device, VkFormat format, VkImageUsageFlags usage, VkPipelineLayout layout,
                        const uint32_t *code, size_t code_size);
void destroy_pass(VkDevice device, const struct pass *pass);

struct target create_target(const struct app *app, const struct pass *pass, VkExtent2D size);
void destroy_target(VkDevice device, const struct target *target);

void begin_pass(VkCommandBuffer cmd, const struct pass *pass, const struct target *target);
void draw_over(VkCommandBuffer cmd, VkRect2D area);

#endif
