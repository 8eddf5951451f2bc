#include "bench/floor.h"

#include "floor_spirv.h"
#include "report.h"

#include <math.h>

#define VECTOR_SIZE 16
#define TRIES_PER_GRID 5
#define BUSY_READS 64
#define WARM_UP_SECONDS 0.3

/* Bounds each invocation's loop: lavapipe silently ends long ones. */
#define MAX_VECTORS_PER_INVOCATION 4096

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static bool create_pipeline(struct read_floor *self)
{
    VkDevice device = self->rig->vulkan.device;
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
    };
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = 2,
                                                 .pBindings = bindings};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &self->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(uint32_t)},
    };
    const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = sizeof floor_spirv,
                                           .pCode = floor_spirv};
    VkShaderModule module = VK_NULL_HANDLE;
    if (!VULKAN_OK(vkCreateDescriptorSetLayout, device, &set, NULL, &self->set_layout) ||
        !VULKAN_OK(vkCreatePipelineLayout, device, &layout, NULL, &self->layout) ||
        !VULKAN_OK(vkCreateShaderModule, device, &code, NULL, &module))
        return false;
    const VkSpecializationMapEntry entry = {.size = sizeof(uint32_t)};
    const VkSpecializationInfo constants = {1, &entry, sizeof(uint32_t), &self->workgroup_size};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT,
                  module, "main", &constants},
        .layout = self->layout,
    };
    bool created =
        VULKAN_OK(vkCreateComputePipelines, device, VK_NULL_HANDLE, 1, &info, NULL, &self->pipeline);
    vkDestroyShaderModule(device, module, NULL);
    return created;
}

static bool create_sets(struct read_floor *self, const struct rig_buffer *samples)
{
    VkDevice device = self->rig->vulkan.device;
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2 * FLOOR_MAX_PIECES};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, FLOOR_MAX_PIECES, 1, &size};
    if (!VULKAN_OK(vkCreateDescriptorPool, device, &pool, NULL, &self->pool))
        return false;
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              self->pool, 1, &self->set_layout};
    for (uint64_t offset = 0; offset < samples->size; offset += self->piece_size) {
        VkDescriptorSet *set = &self->sets[offset / self->piece_size];
        if (!VULKAN_OK(vkAllocateDescriptorSets, device, &info, set))
            return false;
        const VkDescriptorBufferInfo buffers[] = {
            {samples->handle, offset, smaller(self->piece_size, samples->size - offset)},
            {self->sink.handle, 0, self->sink.size},
        };
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = *set,
                                            .descriptorCount = 2,
                                            .descriptorType = size.type,
                                            .pBufferInfo = buffers};
        vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    }
    return true;
}

bool floor_create(struct read_floor *self, const struct rig *rig, const struct rig_buffer *samples)
{
    *self = (struct read_floor){
        .rig = rig,
        .piece_size = rig->facts.max_buffer_range >> 20 << 20,
        .workgroup_size = (uint32_t)smaller(rig->facts.max_workgroup_size, 1024),
    };
    return rig_buffer_create(rig, &self->sink, sizeof(uint32_t), false) && create_pipeline(self) &&
           create_sets(self, samples);
}

void floor_destroy(struct read_floor *self)
{
    if (!self->rig)
        return;
    VkDevice device = self->rig->vulkan.device;
    vkDestroyDescriptorPool(device, self->pool, NULL);
    vkDestroyPipeline(device, self->pipeline, NULL);
    vkDestroyPipelineLayout(device, self->layout, NULL);
    vkDestroyDescriptorSetLayout(device, self->set_layout, NULL);
    rig_buffer_destroy(self->rig, &self->sink);
}

static void record(const struct read_floor *self)
{
    VkCommandBuffer cmd = self->rig->cmd;
    vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, self->pipeline);
    const VkDescriptorSet *set = self->sets;
    for (uint64_t offset = 0; offset < self->size; offset += self->piece_size, set++) {
        uint32_t vectors = (uint32_t)(smaller(self->piece_size, self->size - offset) / VECTOR_SIZE);
        if (offset != 0)
            rig_barrier(self->rig);
        vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, self->layout, 0, 1, set, 0, NULL);
        vkCmdPushConstants(cmd, self->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof vectors, &vectors);
        vkCmdDispatch(cmd, self->groups, 1, 1);
    }
}

/* A GPU drops its clocks while the host makes the next input, and needs steady work to raise them again. */
static bool warm_up(const struct read_floor *self)
{
    double end = seconds_now() + (self->rig->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : WARM_UP_SECONDS);
    while (seconds_now() < end) {
        if (!rig_begin(self->rig))
            return false;
        for (int i = 0; i < BUSY_READS; i++) {
            record(self);
            rig_barrier(self->rig);
        }
        if (!rig_run(self->rig))
            return false;
    }
    return true;
}

bool floor_time(const struct read_floor *self, double *microseconds)
{
    if (!rig_begin(self->rig))
        return false;
    record(self);
    rig_timer_start(self->rig);
    record(self);
    rig_timer_stop(self->rig);
    return rig_run(self->rig) && rig_timer_read(self->rig, microseconds);
}

bool floor_prepare(struct read_floor *self, uint64_t size)
{
    if (self->size == size)
        return warm_up(self);
    self->size = size;
    const vkhist_facts *facts = &self->rig->facts;
    const uint64_t rounds = smaller(size, self->piece_size) / VECTOR_SIZE / self->workgroup_size + 1;
    uint32_t groups = facts->compute_units ? facts->compute_units : 16;
    while ((uint64_t)groups * MAX_VECTORS_PER_INVOCATION < rounds)
        groups *= 2;

    double best_time = INFINITY;
    uint32_t best = (uint32_t)smaller(groups, rounds);
    self->groups = best;
    if (!warm_up(self))
        return false;
    for (; groups <= smaller(rounds, facts->max_workgroups); groups *= 2) {
        self->groups = groups;
        double total = 0;
        for (int i = 0; i < TRIES_PER_GRID; i++) {
            double time = 0;
            if (!floor_time(self, &time))
                return false;
            total += time;
        }
        if (total < best_time) {
            best_time = total;
            best = groups;
        }
    }
    self->groups = best;
    return true;
}
