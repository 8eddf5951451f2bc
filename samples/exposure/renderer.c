#include "renderer.h"

#include "exposure_spirv.h"

#define BINDINGS 3
#define PANELS 3

static const VkDescriptorType types[BINDINGS] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                 VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                                 VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};

static void write_descriptor(VkDevice device, VkDescriptorSet set, uint32_t binding,
                             VkDescriptorImageInfo image, VkBuffer buffer)
{
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType = types[binding],
                                        .pImageInfo = &image,
                                        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static struct frame create_frame(const struct app *app, const struct renderer *renderer, VkBuffer exposure,
                                 VkBuffer results)
{
    struct frame frame = {.screen =
                              create_target(app, &renderer->tone_map, (VkExtent2D){WIDTH, SCREEN_HEIGHT}),
                          .cmd = create_commands(app)};
    vk(vkCreateFence(
        app->device,
        &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT}, NULL,
        &frame.fence));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                             renderer->pool, 1, &renderer->set_layout};
    vk(vkAllocateDescriptorSets(app->device, &set, &frame.set));
    write_descriptor(app->device, frame.set, 1, (VkDescriptorImageInfo){0}, exposure);
    write_descriptor(app->device, frame.set, 2, (VkDescriptorImageInfo){0}, results);
    return frame;
}

static void create_layouts(VkDevice device, struct renderer *renderer)
{
    const VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .magFilter = VK_FILTER_LINEAR,
                                         .minFilter = VK_FILTER_LINEAR,
                                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    vk(vkCreateSampler(device, &sampler, NULL, &renderer->sampler));
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, types[i], 1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
        sizes[i] = (VkDescriptorPoolSize){types[i], FRAMES_IN_FLIGHT};
    }
    const VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0,
                                                 BINDINGS, bindings};
    vk(vkCreateDescriptorSetLayout(device, &set, NULL, &renderer->set_layout));
    const VkPushConstantRange push = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(struct push)};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &renderer->set_layout, 1, &push};
    vk(vkCreatePipelineLayout(device, &layout, NULL, &renderer->layout));
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, FRAMES_IN_FLIGHT, BINDINGS, sizes};
    vk(vkCreateDescriptorPool(device, &pool, NULL, &renderer->pool));
}

struct renderer create_renderer(const struct app *app, VkBuffer exposure, VkBuffer results)
{
    struct renderer renderer = {
        .strip = create_buffer(app, sizeof(uint32_t[SCREEN_HEIGHT][PICTURES * WIDTH]), MAPPABLE)};
    create_layouts(app->device, &renderer);
    renderer.scene = create_pass(app->device, HDR_FORMAT, VK_IMAGE_USAGE_SAMPLED_BIT, renderer.layout,
                                 scene_spirv, sizeof scene_spirv);
    renderer.tone_map = create_pass(app->device, VK_FORMAT_R8G8B8A8_SRGB, VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                    renderer.layout, tone_map_spirv, sizeof tone_map_spirv);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        renderer.frames[i] = create_frame(app, &renderer, exposure, results);
    return renderer;
}

void destroy_renderer(const struct app *app, const struct renderer *renderer)
{
    for (const struct frame *frame = renderer->frames; frame < renderer->frames + FRAMES_IN_FLIGHT; frame++) {
        vkDestroyFence(app->device, frame->fence, NULL);
        destroy_target(app->device, &frame->scene);
        destroy_target(app->device, &frame->screen);
    }
    destroy_pass(app->device, &renderer->scene);
    destroy_pass(app->device, &renderer->tone_map);
    vkDestroyDescriptorPool(app->device, renderer->pool, NULL);
    vkDestroyPipelineLayout(app->device, renderer->layout, NULL);
    vkDestroyDescriptorSetLayout(app->device, renderer->set_layout, NULL);
    vkDestroySampler(app->device, renderer->sampler, NULL);
    destroy_buffer(app, renderer->strip);
}

void begin_frame(const struct app *app, const struct renderer *renderer, struct frame *frame, VkExtent2D size)
{
    vk(vkWaitForFences(app->device, 1, &frame->fence, VK_TRUE, UINT64_MAX));
    vk(vkResetFences(app->device, 1, &frame->fence));
    destroy_target(app->device, &frame->scene);
    frame->scene = create_target(app, &renderer->scene, size);
    write_descriptor(app->device, frame->set, 0,
                     (VkDescriptorImageInfo){renderer->sampler, frame->scene.image.view,
                                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
                     VK_NULL_HANDLE);
    begin_commands(frame->cmd);
    vkCmdBindDescriptorSets(frame->cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, renderer->layout, 0, 1, &frame->set,
                            0, NULL);
}

static void draw(const struct renderer *renderer, const struct frame *frame, struct push push, VkRect2D area)
{
    vkCmdPushConstants(frame->cmd, renderer->layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof push, &push);
    draw_over(frame->cmd, area);
}

void draw_scene(const struct renderer *renderer, const struct frame *frame, struct push push)
{
    begin_pass(frame->cmd, &renderer->scene, &frame->scene);
    draw(renderer, frame, push, (VkRect2D){{0, 0}, frame->scene.size});
    vkCmdEndRenderPass(frame->cmd);
}

void tone_map(const struct renderer *renderer, const struct frame *frame, struct push push)
{
    begin_pass(frame->cmd, &renderer->tone_map, &frame->screen);
    for (push.panel = 0; push.panel < PANELS; push.panel++)
        draw(renderer, frame, push,
             (VkRect2D){{0, (int32_t)push.panel * HEIGHT},
                        {WIDTH, push.panel + 1 < PANELS ? HEIGHT : SCREEN_HEIGHT - 2 * HEIGHT}});
    vkCmdEndRenderPass(frame->cmd);
}

void keep_picture(const struct renderer *renderer, const struct frame *frame, uint32_t picture)
{
    const VkBufferImageCopy copy = {.bufferOffset = sizeof(uint32_t[WIDTH]) * picture,
                                    .bufferRowLength = PICTURES * WIDTH,
                                    .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {WIDTH, SCREEN_HEIGHT, 1}};
    vkCmdCopyImageToBuffer(frame->cmd, frame->screen.image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           renderer->strip.handle, 1, &copy);
    barrier(frame->cmd, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_HOST_BIT,
            VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_HOST_READ_BIT);
}
