#include "renderer.h"

#include "exposure_spirv.h"

#define GROUP_SIZE 8
#define BINDINGS 4

struct push {
    float day;
    uint32_t left, strip_width;
};

static const VkDescriptorType types[BINDINGS] = {
    VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
    VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout layout, const uint32_t *code, size_t size)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = layout,
    };
    vk(vkCreateShaderModule(
        device, &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size, code},
        NULL, &info.stage.module));
    VkPipeline pipeline = VK_NULL_HANDLE;
    vk(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return pipeline;
}

static void create_image(const struct app *app, struct frame *frame)
{
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = HDR_FORMAT,
        .extent = {WIDTH, HEIGHT, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
    };
    vk(vkCreateImage(app->device, &info, NULL, &frame->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(app->device, frame->image, &needs);
    frame->memory = allocate(app, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    vk(vkBindImageMemory(app->device, frame->image, frame->memory, 0));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = frame->image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = HDR_FORMAT,
                                        .subresourceRange = whole_image};
    vk(vkCreateImageView(app->device, &view, NULL, &frame->view));
}

static struct frame create_frame(const struct app *app, const struct renderer *renderer, VkBuffer exposure)
{
    struct frame frame = {.cmd = create_commands(app)};
    create_image(app, &frame);
    vk(vkCreateFence(
        app->device,
        &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT}, NULL,
        &frame.fence));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                             renderer->pool, 1, &renderer->set_layout};
    vk(vkAllocateDescriptorSets(app->device, &set, &frame.set));
    const VkDescriptorImageInfo images[] = {
        {VK_NULL_HANDLE, frame.view, VK_IMAGE_LAYOUT_GENERAL},
        {VK_NULL_HANDLE, frame.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    const VkDescriptorBufferInfo buffers[] = {{exposure, 0, VK_WHOLE_SIZE},
                                              {renderer->strip.handle, 0, VK_WHOLE_SIZE}};
    for (uint32_t i = 0; i < BINDINGS; i++) {
        const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            NULL,
                                            frame.set,
                                            i,
                                            0,
                                            1,
                                            types[i],
                                            &images[i % 2],
                                            &buffers[i % 2],
                                            NULL};
        vkUpdateDescriptorSets(app->device, 1, &write, 0, NULL);
    }
    return frame;
}

struct renderer create_renderer(const struct app *app, VkBuffer exposure)
{
    struct renderer renderer = {
        .strip = create_buffer(app, sizeof(uint32_t[2 * HEIGHT][PICTURES * WIDTH]), MAPPABLE)};
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, types[i], 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        sizes[i] = (VkDescriptorPoolSize){types[i], FRAMES_IN_FLIGHT};
    }
    const VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0,
                                                 BINDINGS, bindings};
    vk(vkCreateDescriptorSetLayout(app->device, &set, NULL, &renderer.set_layout));
    const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(struct push)};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &renderer.set_layout, 1, &push};
    vk(vkCreatePipelineLayout(app->device, &layout, NULL, &renderer.layout));
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, FRAMES_IN_FLIGHT, BINDINGS, sizes};
    vk(vkCreateDescriptorPool(app->device, &pool, NULL, &renderer.pool));
    renderer.scene = create_pipeline(app->device, renderer.layout, scene_spirv, sizeof scene_spirv);
    renderer.tone_map = create_pipeline(app->device, renderer.layout, tone_map_spirv, sizeof tone_map_spirv);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        renderer.frames[i] = create_frame(app, &renderer, exposure);
    return renderer;
}

void destroy_renderer(const struct app *app, const struct renderer *renderer)
{
    for (const struct frame *frame = renderer->frames; frame < renderer->frames + FRAMES_IN_FLIGHT; frame++) {
        vkDestroyFence(app->device, frame->fence, NULL);
        vkDestroyImageView(app->device, frame->view, NULL);
        vkDestroyImage(app->device, frame->image, NULL);
        vkFreeMemory(app->device, frame->memory, NULL);
    }
    vkDestroyPipeline(app->device, renderer->scene, NULL);
    vkDestroyPipeline(app->device, renderer->tone_map, NULL);
    vkDestroyDescriptorPool(app->device, renderer->pool, NULL);
    vkDestroyPipelineLayout(app->device, renderer->layout, NULL);
    vkDestroyDescriptorSetLayout(app->device, renderer->set_layout, NULL);
    destroy_buffer(app, renderer->strip);
}

static void dispatch(const struct renderer *renderer, const struct frame *frame, VkPipeline pipeline,
                     struct push push)
{
    vkCmdBindPipeline(frame->cmd, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(frame->cmd, VK_PIPELINE_BIND_POINT_COMPUTE, renderer->layout, 0, 1, &frame->set,
                            0, NULL);
    vkCmdPushConstants(frame->cmd, renderer->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof push, &push);
    vkCmdDispatch(frame->cmd, WIDTH / GROUP_SIZE, HEIGHT / GROUP_SIZE, 1);
}

static void change_layout(const struct frame *frame, VkImageLayout from, VkImageLayout to)
{
    const VkImageMemoryBarrier change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = from == VK_IMAGE_LAYOUT_GENERAL ? VK_ACCESS_SHADER_WRITE_BIT : 0,
        .dstAccessMask =
            to == VK_IMAGE_LAYOUT_GENERAL ? VK_ACCESS_SHADER_WRITE_BIT : VK_ACCESS_SHADER_READ_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = frame->image,
        .subresourceRange = whole_image,
    };
    vkCmdPipelineBarrier(frame->cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL, 1, &change);
}

void draw_scene(const struct renderer *renderer, const struct frame *frame, float day)
{
    change_layout(frame, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    dispatch(renderer, frame, renderer->scene, (struct push){.day = day});
    change_layout(frame, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void tone_map(const struct renderer *renderer, const struct frame *frame, uint32_t picture)
{
    dispatch(renderer, frame, renderer->tone_map,
             (struct push){.left = picture * WIDTH, .strip_width = PICTURES * WIDTH});
}
