#include "vulkan/pipelines.h"

#include "base/heap.h"
#include "vulkan/modules.h"
#include "vulkan/result.h"

#include <stdio.h>

struct pipeline {
    struct variant variant;
    VkPipeline handle;
    struct pipeline *next;
};

static vkhist_status create_sampler(struct device *device)
{
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    };
    VkSampler sampler = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateSampler, device->handle, &info, device->allocator, &sampler));
    device->sampler = sampler;
    return SUCCESS;
}

vkhist_status vkhist_pipelines_begin(struct device *device)
{
    TRY(create_sampler(device));
    VkDescriptorSetLayoutBinding bindings[IMAGE_BINDINGS + BUFFER_BINDINGS];
    for (uint32_t i = 0; i < IMAGE_BINDINGS; i++)
        bindings[i] =
            (VkDescriptorSetLayoutBinding){BINDING_IMAGE + i, image_descriptor_type(BINDING_IMAGE + i), 1,
                                           VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    for (uint32_t slot = 0; slot < BUFFER_BINDINGS; slot++)
        bindings[IMAGE_BINDINGS + slot] = (VkDescriptorSetLayoutBinding){
            slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = IMAGE_BINDINGS + binding_count(device),
        .pBindings = bindings,
    };
    VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateDescriptorSetLayout, device->handle, &set_info, device->allocator,
             &set_layout));
    device->set_layout = set_layout;

    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(struct push_constants)},
    };
    VkPipelineLayout layout = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreatePipelineLayout, device->handle, &info, device->allocator, &layout));
    device->pipeline_layout = layout;
    return SUCCESS;
}

void vkhist_pipelines_end(struct device *device)
{
    while (device->pipelines) {
        struct pipeline *first = device->pipelines;
        device->pipelines = first->next;
        device->vk.vkDestroyPipeline(device->handle, first->handle, device->allocator);
        vkhist_free(device->allocator, first);
    }
    if (device->pipeline_layout)
        device->vk.vkDestroyPipelineLayout(device->handle, device->pipeline_layout, device->allocator);
    if (device->set_layout)
        device->vk.vkDestroyDescriptorSetLayout(device->handle, device->set_layout, device->allocator);
    if (device->sampler)
        device->vk.vkDestroySampler(device->handle, device->sampler, device->allocator);
}

static void name_pipeline(const struct device *device, VkPipeline pipeline, const char *module)
{
    char name[80];
    snprintf(name, sizeof name, "vkhist %s", module);
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = VK_OBJECT_TYPE_PIPELINE,
        .objectHandle = (uint64_t)pipeline,
        .pObjectName = name,
    };
    /* A pipeline with no name works as well. */
    (void)device->debug.vkSetDebugUtilsObjectNameEXT(device->handle, &info);
}

static vkhist_status compile(const struct device *device, const struct variant *variant,
                             const struct module *code, VkPipeline *pipeline)
{
    const VkShaderModuleCreateInfo module_info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code->words * sizeof *code->code,
        .pCode = code->code,
    };
    VkShaderModule module = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateShaderModule, device->handle, &module_info, device->allocator, &module));

    VkSpecializationMapEntry entries[SPEC_COUNT];
    VkSpecializationInfo constants = {
        .pMapEntries = entries, .dataSize = sizeof variant->constants, .pData = variant->constants};
    for (uint32_t id = 0; id < SPEC_COUNT; id++) {
        if (variant->constants[id] != 0)
            entries[constants.mapEntryCount++] =
                (VkSpecializationMapEntry){id, id * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
    }
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = module,
                  .pName = "main",
                  .pSpecializationInfo = &constants},
        .layout = device->pipeline_layout,
    };
    vkhist_status status = CALL(device->vk, vkCreateComputePipelines, device->handle, device->pipeline_cache,
                                1, &info, device->allocator, pipeline);
    device->vk.vkDestroyShaderModule(device->handle, module, device->allocator);
    return status;
}

VkPipeline vkhist_pipeline_find(struct device *device, const struct variant *variant)
{
    vkhist_lock_take(&device->pipelines_lock);
    const struct pipeline *kept = device->pipelines;
    while (kept && !same_variant(&kept->variant, variant))
        kept = kept->next;
    vkhist_lock_release(&device->pipelines_lock);
    return kept ? kept->handle : VK_NULL_HANDLE;
}

/* Two threads may compile the same variant at once. Both are then kept. */
vkhist_status vkhist_pipeline_get(struct device *device, const struct variant *variant, VkPipeline *pipeline)
{
    *pipeline = vkhist_pipeline_find(device, variant);
    if (*pipeline)
        return SUCCESS;
    struct module module;
    TRY(vkhist_module_unpack(variant, &module));
    const vkhist_status compiled = compile(device, variant, &module, pipeline);
    vkhist_heap_free(module.code);
    TRY(compiled);
    if (has_debug_utils(device))
        name_pipeline(device, *pipeline, module.name);
    struct pipeline *added = vkhist_allocate(device->allocator, sizeof *added);
    if (!added) {
        device->vk.vkDestroyPipeline(device->handle, *pipeline, device->allocator);
        return NO_HOST_MEMORY("a pipeline");
    }
    vkhist_lock_take(&device->pipelines_lock);
    *added = (struct pipeline){.variant = *variant, .handle = *pipeline, .next = device->pipelines};
    device->pipelines = added;
    vkhist_lock_release(&device->pipelines_lock);
    return SUCCESS;
}
