#include "device/pipelines.h"

#include "device/result.h"
#include "kernels_spirv.h"
#include "params.h"

#include <stdlib.h>
#include <string.h>

static_assert(sizeof(struct variant) == (1 + SPEC_COUNT) * sizeof(uint32_t), "a kernel and its constants");

struct pipeline {
    struct variant variant;
    VkPipeline handle;
    struct pipeline *next;
};

#define MODULE(name)                                                                                         \
    {                                                                                                        \
        name##_spirv, sizeof name##_spirv                                                                    \
    }

static const struct {
    const uint32_t *code;
    size_t size;
} modules[KERNEL_COUNT] = {
    [KERNEL_CLEAR] = MODULE(clear),
    [KERNEL_WIDEN] = MODULE(widen),
    [KERNEL_RANGE] = MODULE(range),
    [KERNEL_STATS] = MODULE(stats),
    [KERNEL_WEIGH_TOTAL] = MODULE(weigh_total),
    [KERNEL_DRAIN] = MODULE(drain),
    [KERNEL_WEIGH_DRAIN] = MODULE(weigh_drain),
    [KERNEL_BYTES] = MODULE(bytes),
    [KERNEL_PRIVATE] = MODULE(private),
    [KERNEL_CACHE] = MODULE(cache),
    [KERNEL_GLOBAL] = MODULE(global),
    [KERNEL_PACKED] = MODULE(packed),
    [KERNEL_PARTITION] = MODULE(partition),
    [KERNEL_SURVEY] = MODULE(survey),
    [KERNEL_PRIVATE_PIXELS] = MODULE(private_pixels),
    [KERNEL_CACHE_PIXELS] = MODULE(cache_pixels),
    [KERNEL_GLOBAL_PIXELS] = MODULE(global_pixels),
    [KERNEL_PACKED_PIXELS] = MODULE(packed_pixels),
    [KERNEL_PARTITION_PIXELS] = MODULE(partition_pixels),
    [KERNEL_SURVEY_PIXELS] = MODULE(survey_pixels),
    [KERNEL_WEIGH_PRIVATE] = MODULE(weigh_private),
    [KERNEL_WEIGH_GLOBAL] = MODULE(weigh_global),
    [KERNEL_WEIGH_SORT] = MODULE(weigh_sort),
};

vkhist_status vkhist_pipelines_begin(struct device *device)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t slot = 0; slot < BINDING_COUNT; slot++)
        bindings[slot] = (VkDescriptorSetLayoutBinding){slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                        VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = binding_count(device),
        .pBindings = bindings,
    };
    VkDescriptorSetLayout set_layout = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateDescriptorSetLayout, device->handle, &set_info, NULL, &set_layout));
    device->set_layout = set_layout;

    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(struct params)},
    };
    VkPipelineLayout layout = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreatePipelineLayout, device->handle, &info, NULL, &layout));
    device->pipeline_layout = layout;
    return SUCCESS;
}

void vkhist_pipelines_end(struct device *device)
{
    while (device->pipelines) {
        struct pipeline *first = device->pipelines;
        device->pipelines = first->next;
        device->vk.vkDestroyPipeline(device->handle, first->handle, NULL);
        free(first);
    }
    if (device->pipeline_layout)
        device->vk.vkDestroyPipelineLayout(device->handle, device->pipeline_layout, NULL);
    if (device->set_layout)
        device->vk.vkDestroyDescriptorSetLayout(device->handle, device->set_layout, NULL);
}

static vkhist_status compile(const struct device *device, const struct variant *variant, VkPipeline *pipeline)
{
    const VkShaderModuleCreateInfo module_info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = modules[variant->kernel].size,
        .pCode = modules[variant->kernel].code,
    };
    VkShaderModule module = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateShaderModule, device->handle, &module_info, NULL, &module));

    /* A constant that the policy left at zero keeps the shader's default. */
    uint32_t values[SPEC_COUNT];
    memcpy(values, (const char *)variant + offsetof(struct variant, workgroup_size), sizeof values);
    VkSpecializationMapEntry entries[SPEC_COUNT];
    VkSpecializationInfo constants = {.pMapEntries = entries, .dataSize = sizeof values, .pData = values};
    for (uint32_t id = 0; id < SPEC_COUNT; id++) {
        if (values[id] != 0)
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
    vkhist_status status =
        CALL(device->vk, vkCreateComputePipelines, device->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
    device->vk.vkDestroyShaderModule(device->handle, module, NULL);
    return status;
}

static vkhist_status find_or_compile(struct device *device, const struct variant *variant,
                                     VkPipeline *pipeline)
{
    for (const struct pipeline *kept = device->pipelines; kept; kept = kept->next) {
        if (memcmp(&kept->variant, variant, sizeof *variant) == 0) {
            *pipeline = kept->handle;
            return SUCCESS;
        }
    }
    TRY(compile(device, variant, pipeline));
    struct pipeline *added = malloc(sizeof *added);
    if (!added) {
        device->vk.vkDestroyPipeline(device->handle, *pipeline, NULL);
        return NO_HOST_MEMORY("a pipeline");
    }
    *added = (struct pipeline){.variant = *variant, .handle = *pipeline, .next = device->pipelines};
    device->pipelines = added;
    return SUCCESS;
}

vkhist_status vkhist_pipeline_get(struct device *device, const struct variant *variant, VkPipeline *pipeline)
{
    lock_take(&device->pipelines_lock);
    vkhist_status status = find_or_compile(device, variant, pipeline);
    lock_release(&device->pipelines_lock);
    return status;
}
