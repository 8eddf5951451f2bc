#include "harness/kernel.h"

static bool create_layouts(VkDevice device, struct harness_kernel *kernel)
{
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, kernel->input_type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
    };
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = 2,
                                                 .pBindings = bindings};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &kernel->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(uint32_t)},
    };
    const VkDescriptorPoolSize sizes[] = {{kernel->input_type, KERNEL_MAX_SETS},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, KERNEL_MAX_SETS}};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, KERNEL_MAX_SETS, 2, sizes};
    return VULKAN_OK(vkCreateDescriptorSetLayout, device, &set, NULL, &kernel->set_layout) &&
           VULKAN_OK(vkCreatePipelineLayout, device, &layout, NULL, &kernel->layout) &&
           VULKAN_OK(vkCreateDescriptorPool, device, &pool, NULL, &kernel->pool);
}

bool harness_kernel_create(const struct harness *harness, struct harness_kernel *kernel)
{
    VkDevice device = harness->vulkan.device;
    const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = kernel->code_size,
                                           .pCode = kernel->code};
    VkShaderModule module = VK_NULL_HANDLE;
    if (!create_layouts(device, kernel) || !VULKAN_OK(vkCreateShaderModule, device, &code, NULL, &module))
        return false;
    const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}};
    const VkSpecializationInfo constants = {3, entries, sizeof kernel->constants, kernel->constants};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT,
                  module, "main", &constants},
        .layout = kernel->layout,
    };
    bool created =
        VULKAN_OK(vkCreateComputePipelines, device, VK_NULL_HANDLE, 1, &info, NULL, &kernel->pipeline);
    vkDestroyShaderModule(device, module, NULL);
    return created;
}

void harness_kernel_destroy(const struct harness *harness, struct harness_kernel *kernel)
{
    VkDevice device = harness->vulkan.device;
    vkDestroyDescriptorPool(device, kernel->pool, NULL);
    vkDestroyPipeline(device, kernel->pipeline, NULL);
    vkDestroyPipelineLayout(device, kernel->layout, NULL);
    vkDestroyDescriptorSetLayout(device, kernel->set_layout, NULL);
    *kernel = (struct harness_kernel){0};
}

bool harness_kernel_bind(const struct harness *harness, struct harness_kernel *kernel, VkImageView image,
                         VkDescriptorBufferInfo buffer, const struct harness_buffer *output)
{
    VkDescriptorSet *set = &kernel->sets[kernel->set_count++];
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              kernel->pool, 1, &kernel->set_layout};
    if (!VULKAN_OK(vkAllocateDescriptorSets, harness->vulkan.device, &info, set))
        return false;
    const VkWriteDescriptorSet writes[] = {
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, *set, 0, 0, 1, kernel->input_type,
         &(VkDescriptorImageInfo){VK_NULL_HANDLE, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}, &buffer,
         NULL},
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, *set, 1, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, NULL,
         &(VkDescriptorBufferInfo){output->handle, 0, output->size}, NULL},
    };
    vkUpdateDescriptorSets(harness->vulkan.device, 2, writes, 0, NULL);
    return true;
}

void harness_dispatch(const struct harness *harness, const struct harness_kernel *kernel, uint32_t set,
                      uint32_t pushed, uint32_t across, uint32_t down)
{
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    vkCmdBindPipeline(harness->cmd, point, kernel->pipeline);
    vkCmdBindDescriptorSets(harness->cmd, point, kernel->layout, 0, 1, &kernel->sets[set], 0, NULL);
    vkCmdPushConstants(harness->cmd, kernel->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof pushed, &pushed);
    vkCmdDispatch(harness->cmd, across, down, 1);
}
