#include "record/binding.h"

#include "base/numbers.h"
#include "device/result.h"
#include "record/buffers.h"
#include "record/pieces.h"

#include <inttypes.h>
#include <stdlib.h>

/* Enough for 8 TiB at the smallest buffer range that Vulkan allows. */
#define MAX_PIECES 65536

static void show(const vkhist_binding *self, VkDescriptorSet set, uint32_t slot, VkBuffer buffer,
                 struct window window)
{
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = slot,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, window.offset, window.range},
    };
    self->device->vk.vkUpdateDescriptorSets(self->device->handle, 1, &write, 0, NULL);
}

/* Gives the last dispatch the queues, and appends the one that drains them. */
static void append_drain(vkhist_binding *self, const vkhist_plan *plan, const VkDescriptorBufferInfo *scratch)
{
    struct dispatch *filling = &self->dispatches[self->length - 1];
    struct window window = vkhist_window_around(&plan->choice, scratch->offset, plan->choice.queues.size);
    show(self, filling->set, BINDING_SCRATCH, scratch->buffer, window);
    filling->params.queues = (struct queue_params){
        .start = (uint32_t)((scratch->offset - window.offset) / sizeof(uint32_t)),
        .groups = filling->groups,
        .blocks = plan->choice.queues.blocks,
    };
    self->dispatches[self->length++] =
        (struct dispatch){plan->drain_pipeline, filling->set, filling->params, plan->choice.drain.buckets};
}

/* Appends a dispatch over the channels of one pass: it counts `piece`, or clears if that is NULL. */
static vkhist_status append(vkhist_binding *self, const vkhist_plan *plan, const vkhist_buffers *buffers,
                            uint32_t pass, const struct piece *piece)
{
    const struct choice *choice = &plan->choice;
    uint32_t first_channel = pass * choice->pass_channels;
    uint32_t channels = min_u32(choice->pass_channels, plan->problem.channels - first_channel);
    uint64_t offset = buffers->counts.offset + counts_size(choice, first_channel);
    struct window window = vkhist_window_around(choice, offset, counts_size(choice, channels));

    struct dispatch *dispatch = &self->dispatches[self->length++];
    dispatch->params.bin = plan->bin;
    dispatch->params.counts = (struct counts_params){
        .start = (uint32_t)((offset - window.offset) / sizeof(uint32_t)),
        .bins = plan->problem.axis.bins,
        .stride = choice->stride,
        .first_channel = first_channel,
        .channels = channels,
    };
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = self->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &self->device->set_layout,
    };
    TRY(CALL(self->device->vk, vkAllocateDescriptorSets, self->device->handle, &info, &dispatch->set));
    show(self, dispatch->set, BINDING_COUNTS, buffers->counts.buffer, window);
    if (piece) {
        show(self, dispatch->set, BINDING_SAMPLES, buffers->samples.buffer, piece->window);
        dispatch->pipeline = plan->count_pipeline;
        dispatch->params.load = piece->load;
        dispatch->groups = vkhist_policy_groups(choice, (uint64_t)piece->load.vectors + piece->load.singles);
        if (self->uses_scratch)
            append_drain(self, plan, &buffers->scratch);
    } else {
        dispatch->pipeline = plan->clear_pipeline;
        dispatch->groups = vkhist_policy_groups(choice, (uint64_t)channels * choice->stride);
    }
    return SUCCESS;
}

static vkhist_status fill(vkhist_binding *self, const vkhist_plan *plan, vkhist_buffers *buffers,
                          uint32_t passes, uint32_t pieces)
{
    if (self->uses_scratch && !buffers->scratch.buffer) {
        TRY(vkhist_buffer_reserve(self->device, &self->own_scratch, BUFFER_SCRATCH,
                                  plan->choice.queues.size));
        buffers->scratch = (VkDescriptorBufferInfo){self->own_scratch.handle, 0, self->own_scratch.size};
    }
    uint32_t sets = passes * (1 + pieces);
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BINDING_COUNT * sets},
    };
    VkDescriptorPool pool = VK_NULL_HANDLE;
    TRY(CALL(self->device->vk, vkCreateDescriptorPool, self->device->handle, &info, NULL, &pool));
    self->pool = pool;

    self->clears = passes;
    for (uint32_t pass = 0; pass < passes; pass++)
        TRY(append(self, plan, buffers, pass, NULL));
    for (uint32_t index = 0; index < pieces; index++) {
        struct piece piece = vkhist_piece_at(&plan->problem, &plan->choice, buffers->samples.offset, index);
        for (uint32_t pass = 0; pass < passes; pass++)
            TRY(append(self, plan, buffers, pass, &piece));
    }
    return SUCCESS;
}

vkhist_status vkhist_binding_build(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                   vkhist_binding **binding)
{
    TRY(vkhist_buffers_check(plan, buffers));
    uint32_t passes = (uint32_t)divide_up(plan->problem.channels, plan->choice.pass_channels);
    uint64_t pieces = vkhist_piece_count(&plan->problem, &plan->choice);
    if (pieces > MAX_PIECES)
        return FAIL(VKHIST_UNSUPPORTED, "the input spans %" PRIu64 " buffer ranges; the limit is %d", pieces,
                    MAX_PIECES);

    bool uses_scratch = plan->choice.queues.size != 0;
    size_t dispatches = (size_t)(1 + pieces * (uses_scratch ? 2 : 1)) * passes;
    vkhist_binding *self = calloc(1, sizeof *self + dispatches * sizeof(struct dispatch));
    if (!self)
        return NO_HOST_MEMORY("a binding");
    self->device = plan->device;
    self->uses_scratch = uses_scratch;
    vkhist_buffers complete = *buffers;
    vkhist_status status = fill(self, plan, &complete, passes, (uint32_t)pieces);
    if (status.code == VKHIST_OK)
        *binding = self;
    else
        vkhist_binding_destroy(self);
    return status;
}

void vkhist_binding_destroy(vkhist_binding *binding)
{
    if (!binding)
        return;
    if (binding->pool)
        binding->device->vk.vkDestroyDescriptorPool(binding->device->handle, binding->pool, NULL);
    vkhist_buffer_destroy(binding->device, &binding->own_scratch);
    free(binding);
}
