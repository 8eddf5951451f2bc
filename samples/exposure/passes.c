#include "passes.h"

#include "screen_spirv.h"

#define DRAWING VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT

/* Afterwards the target is ready for its use. A sampled one is read by vkhist and by the tone mapping. */
static VkRenderPass create_render_pass(VkDevice device, VkFormat format, VkImageUsageFlags usage)
{
    const int is_sampled = usage == VK_IMAGE_USAGE_SAMPLED_BIT;
    const VkAttachmentDescription attachment = {
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .finalLayout =
            is_sampled ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
    };
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    const VkSubpassDependency after = {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = DRAWING,
        .dstStageMask = is_sampled ? COMPUTE | FRAGMENT : VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = is_sampled ? VK_ACCESS_SHADER_READ_BIT : VK_ACCESS_TRANSFER_READ_BIT,
    };
    const VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &attachment, 1, &subpass, 1, &after};
    VkRenderPass pass = VK_NULL_HANDLE;
    vk(vkCreateRenderPass(device, &info, NULL, &pass));
    return pass;
}

static VkPipelineShaderStageCreateInfo create_stage(VkDevice device, VkShaderStageFlagBits stage,
                                                    const uint32_t *code, size_t size)
{
    VkPipelineShaderStageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    vk(vkCreateShaderModule(
        device, &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size, code},
        NULL, &info.module));
    return info;
}

struct pass create_pass(VkDevice device, VkFormat format, VkImageUsageFlags usage, VkPipelineLayout layout,
                        const uint32_t *code, size_t code_size)
{
    struct pass pass = {format, usage, create_render_pass(device, format, usage), VK_NULL_HANDLE};
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(device, VK_SHADER_STAGE_VERTEX_BIT, screen_spirv, sizeof screen_spirv),
        create_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, code, code_size)};
    const VkPipelineVertexInputStateCreateInfo vertices = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout,
        .renderPass = pass.handle,
    };
    vk(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pass.pipeline));
    vkDestroyShaderModule(device, stages[0].module, NULL);
    vkDestroyShaderModule(device, stages[1].module, NULL);
    return pass;
}

void destroy_pass(VkDevice device, const struct pass *pass)
{
    vkDestroyPipeline(device, pass->pipeline, NULL);
    vkDestroyRenderPass(device, pass->handle, NULL);
}

struct target create_target(const struct app *app, const struct pass *pass, VkExtent2D size)
{
    struct target target = {
        .size = size,
        .image = create_image(app, pass->format, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | pass->usage)};
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 NULL,
                                                 0,
                                                 pass->handle,
                                                 1,
                                                 &target.image.view,
                                                 size.width,
                                                 size.height,
                                                 1};
    vk(vkCreateFramebuffer(app->device, &framebuffer, NULL, &target.framebuffer));
    return target;
}

void destroy_target(VkDevice device, const struct target *target)
{
    vkDestroyFramebuffer(device, target->framebuffer, NULL);
    destroy_image(device, target->image);
}

void begin_pass(VkCommandBuffer cmd, const struct pass *pass, const struct target *target)
{
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass->handle,
                                        .framebuffer = target->framebuffer,
                                        .renderArea.extent = target->size};
    vkCmdBeginRenderPass(cmd, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipeline);
}

void draw_over(VkCommandBuffer cmd, VkRect2D area)
{
    vkCmdSetViewport(cmd, 0, 1,
                     &(VkViewport){(float)area.offset.x, (float)area.offset.y, (float)area.extent.width,
                                   (float)area.extent.height, 0, 1});
    vkCmdSetScissor(cmd, 0, 1, &area);
    vkCmdDraw(cmd, 3, 1, 0, 0);
}
