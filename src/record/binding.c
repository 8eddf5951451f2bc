#include "record/binding.h"

#include "base/numbers.h"
#include "record/buffers.h"
#include "vulkan/pipelines.h"
#include "vulkan/result.h"

#include <stdio.h>

/* Enough for 8 TiB at the smallest buffer range that Vulkan allows. */
#define MAX_PIECES 65536

static void write_images(const struct device *device, const vkhist_buffers *buffers, VkDescriptorSet set)
{
    const VkImageLayout usual = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const VkDescriptorImageInfo images[IMAGE_BINDINGS] = {
        {VK_NULL_HANDLE, buffers->image, buffers->image_layout ? buffers->image_layout : usual},
        {VK_NULL_HANDLE, buffers->weights_image, buffers->weights_layout ? buffers->weights_layout : usual},
        {VK_NULL_HANDLE, buffers->output_image, VK_IMAGE_LAYOUT_GENERAL},
        /* lavapipe crashes on a set whose sampler has not been written, used or not. */
        {.sampler = device->sampler},
    };
    for (uint32_t i = 0; i < IMAGE_BINDINGS; i++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = BINDING_IMAGE + i,
            .descriptorCount = 1,
            .descriptorType = image_descriptor_type(BINDING_IMAGE + i),
            .pImageInfo = &images[i],
        };
        if (images[i].imageView || images[i].sampler)
            device->vk.vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    }
}

/* A kernel's code may name a buffer that it never reads. It gets the counts in that place. */
static vkhist_status write_set(const vkhist_binding *self, const vkhist_buffers *buffers,
                               struct dispatch *dispatch)
{
    const struct device *device = self->device;
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = self->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &device->set_layout,
    };
    TRY(CALL(device->vk, vkAllocateDescriptorSets, device->handle, &info, &dispatch->set));
    VkWriteDescriptorSet writes[BUFFER_BINDINGS];
    for (uint32_t slot = 0; slot < BUFFER_BINDINGS; slot++) {
        writes[slot] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = dispatch->set,
            .dstBinding = slot,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &dispatch->descriptors[dispatch->descriptors[slot].buffer ? slot : BINDING_COUNTS],
        };
    }
    device->vk.vkUpdateDescriptorSets(device->handle, binding_count(device), writes, 0, NULL);
    write_images(device, buffers, dispatch->set);
    return SUCCESS;
}

static vkhist_status write_sets(vkhist_binding *self, const vkhist_buffers *buffers)
{
    const uint32_t sets = (uint32_t)self->length;
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BUFFER_BINDINGS * sets},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 2 * sets},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, sets}};
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool = VK_NULL_HANDLE;
    TRY(CALL(self->device->vk, vkCreateDescriptorPool, self->device->handle, &info, self->device->allocator,
             &pool));
    self->pool = pool;

    for (size_t i = 0; i < self->length; i++)
        TRY(write_set(self, buffers, &self->dispatches[i]));
    return SUCCESS;
}

/* Hands over a binding that was built with this status, or frees it. */
static vkhist_status finish(vkhist_binding *self, vkhist_status status, vkhist_binding **binding)
{
    if (status.code == VKHIST_OK)
        *binding = self;
    else
        vkhist_binding_free(self);
    return status;
}

static vkhist_status place_state(vkhist_binding *self, const vkhist_plan *plan, struct resources *resources)
{
    const struct choice *choice = &plan->choice;
    const vkhist_buffers *buffers = &resources->buffers;
    VkDescriptorBufferInfo state = {buffers->state.buffer, buffers->state.offset, choice->state_size};
    bool is_local = buffers->flags & VKHIST_LOCAL_STATE;
    if (state.buffer && state.range != 0) {
        vkhist_plan_write_state(plan, buffers->state_mapping);
    } else {
        TRY(vkhist_plan_upload(plan, &self->own_state));
        state = whole_buffer(&self->own_state);
        is_local = self->own_state.flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    }
    resources->table = state;
    resources->table.range -= choice->tally_size;
    /* Across the bus, atomics would cost far more than the clearing does. */
    if (choice->tally_size != 0 && is_local) {
        resources->tally =
            (VkDescriptorBufferInfo){state.buffer, state.offset + resources->table.range, choice->tally_size};
        self->waits_first = true;
    }
    return SUCCESS;
}

static vkhist_status fill(vkhist_binding *self, const vkhist_plan *plan, struct resources *resources)
{
    if (plan->choice.queues.size != 0 && !resources->buffers.scratch.buffer) {
        TRY(vkhist_buffer_reserve(self->device, &self->own_scratch, BUFFER_SCRATCH,
                                  plan->choice.queues.size));
        resources->buffers.scratch = whole_buffer(&self->own_scratch);
    }
    if (!resources->table.buffer)
        TRY(place_state(self, plan, resources));
    self->length = vkhist_schedule(plan, resources, self->dispatches);
    return write_sets(self, &resources->buffers);
}

vkhist_status vkhist_binding_build(const vkhist_plan *plan, struct resources resources,
                                   vkhist_binding **binding)
{
    TRY(vkhist_buffers_check(plan, &resources));
    uint64_t pieces = vkhist_part_count(&resources.geometry.view, plan->choice.piece);
    if (pieces > MAX_PIECES)
        return UNSUPPORTED("the input spans %" PRIu64 " buffer ranges; the limit is %d", pieces, MAX_PIECES);

    /* The most that there can be: a tally takes some away. */
    const size_t length = vkhist_schedule(plan, &resources, NULL);
    vkhist_binding *self =
        vkhist_allocate(plan->device->allocator, sizeof *self + length * sizeof(struct dispatch));
    if (!self)
        return NO_HOST_MEMORY("a binding");
    self->device = plan->device;
    self->waits_first = takes_step(&plan->choice, STEP_RANGE) || plan->choice.queues.size != 0;
    self->problem = plan->problem;
    self->choice = plan->choice;
    self->geometry = resources.geometry;
    snprintf(self->label, sizeof self->label, "%s",
             resources.buffers.label ? resources.buffers.label : "vkhist");
    return finish(self, fill(self, plan, &resources), binding);
}

vkhist_status vkhist_binding_of_word(const vkhist_plan *plan, VkDescriptorBufferInfo word,
                                     vkhist_binding **binding)
{
    vkhist_binding *self = vkhist_allocate(plan->device->allocator, sizeof *self + sizeof(struct dispatch));
    if (!self)
        return NO_HOST_MEMORY("a binding");
    *self = (vkhist_binding){.device = plan->device, .label = "vkhist serial number", .length = 1};
    self->dispatches[0] = (struct dispatch){.step = STEP_CLEAR,
                                            .groups = {1, 1, 1},
                                            .push.task.items = 1,
                                            .descriptors[BINDING_COUNTS] = word,
                                            .pipeline = plan->pipelines[STEP_CLEAR]};
    return finish(self, write_sets(self, &(vkhist_buffers){0}), binding);
}

void vkhist_binding_free(vkhist_binding *binding)
{
    if (!binding)
        return;
    if (binding->pool)
        binding->device->vk.vkDestroyDescriptorPool(binding->device->handle, binding->pool,
                                                    binding->device->allocator);
    vkhist_buffer_destroy(binding->device, &binding->own_scratch);
    vkhist_buffer_destroy(binding->device, &binding->own_state);
    vkhist_free(binding->device->allocator, binding);
}
