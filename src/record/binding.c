#include "record/binding.h"

#include "base/numbers.h"
#include "device/result.h"
#include "record/pieces.h"

#include <inttypes.h>
#include <stdlib.h>

/* Enough for 8 TiB at the smallest buffer range that Vulkan allows. */
#define MAX_PIECES 65536

static vkhist_status check_buffer(const char *name, const VkDescriptorBufferInfo *buffer, uint64_t size)
{
    if (!buffer->buffer)
        return FAIL(VKHIST_INVALID, "buffers.%s.buffer is null", name);
    if (buffer->range == VK_WHOLE_SIZE || buffer->range > UINT64_MAX - buffer->offset)
        return FAIL(VKHIST_INVALID,
                    "buffers.%s.range must be the buffer's size less the offset, not VK_WHOLE_SIZE "
                    "or past 2^64",
                    name);
    uint64_t skipped = buffer->offset % sizeof(uint32_t);
    uint64_t needed = round_up(skipped + size, sizeof(uint32_t)) - skipped;
    if (buffer->range < needed)
        return FAIL(VKHIST_INVALID, "buffers.%s.range is %" PRIu64 "; the plan needs %" PRIu64 " bytes%s",
                    name, buffer->range, needed, needed == size ? "" : ", to the end of a 32-bit word");
    return SUCCESS;
}

static vkhist_status check_buffers(const vkhist_plan *plan, const vkhist_buffers *buffers)
{
    const VkDescriptorBufferInfo *samples = &buffers->samples;
    const VkDescriptorBufferInfo *counts = &buffers->counts;
    uint64_t samples_bytes = shape_size(plan->problem.shape, pixel_size(&plan->problem));
    uint64_t counts_bytes = counts_size(&plan->choice, plan->problem.channels);
    if (buffers->reserved != 0)
        return FAIL(VKHIST_INVALID, "buffers.reserved is %" PRIu32 "; it must be 0", buffers->reserved);
    if (counts->offset % sizeof(uint32_t) != 0)
        return FAIL(VKHIST_INVALID, "buffers.counts.offset is %" PRIu64 "; it must be a multiple of 4",
                    counts->offset);
    TRY(check_buffer("counts", counts, counts_bytes));
    if (samples_bytes == 0)
        return SUCCESS;
    TRY(check_buffer("samples", samples, samples_bytes));
    if (samples->buffer == counts->buffer && samples->offset < counts->offset + counts_bytes &&
        counts->offset < samples->offset + samples_bytes)
        return FAIL(VKHIST_INVALID, "buffers.samples and buffers.counts overlap");
    return SUCCESS;
}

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
    } else {
        dispatch->pipeline = plan->clear_pipeline;
        dispatch->groups = vkhist_policy_groups(choice, (uint64_t)channels * choice->stride);
    }
    return SUCCESS;
}

static vkhist_status fill(vkhist_binding *self, const vkhist_plan *plan, const vkhist_buffers *buffers,
                          uint32_t passes, uint32_t pieces)
{
    uint32_t sets = passes * (1 + pieces);
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2 * sets},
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
    TRY(check_buffers(plan, buffers));
    uint32_t passes = (uint32_t)divide_up(plan->problem.channels, plan->choice.pass_channels);
    uint64_t pieces = vkhist_piece_count(&plan->problem, &plan->choice);
    if (pieces > MAX_PIECES)
        return FAIL(VKHIST_UNSUPPORTED, "the input spans %" PRIu64 " buffer ranges; the limit is %d", pieces,
                    MAX_PIECES);

    vkhist_binding *self = calloc(1, sizeof *self + (size_t)(1 + pieces) * passes * sizeof(struct dispatch));
    if (!self)
        return NO_HOST_MEMORY("a binding");
    self->device = plan->device;
    vkhist_status status = fill(self, plan, buffers, passes, (uint32_t)pieces);
    if (status.code == VKHIST_OK)
        *binding = self;
    else
        vkhist_binding_destroy(self);
    return status;
}

void vkhist_binding_destroy(vkhist_binding *binding)
{
    if (binding && binding->pool)
        binding->device->vk.vkDestroyDescriptorPool(binding->device->handle, binding->pool, NULL);
    free(binding);
}
