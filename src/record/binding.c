#include "record/binding.h"

#include "base/numbers.h"
#include "base/status.h"
#include "record/buffers.h"

#include <stdio.h>

/* Enough for 8 TiB at the smallest buffer range that Vulkan allows. */
#define MAX_PIECES 65536

/* Hands over a binding that was built with this status, or frees it. */
static vkhist_status finish_binding(vkhist_binding *self, vkhist_status status, vkhist_binding **binding)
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

static vkhist_status fill_binding(vkhist_binding *self, const vkhist_plan *plan, struct resources *resources)
{
    if (plan->choice.queues.size != 0 && !resources->buffers.scratch.buffer) {
        TRY(vkhist_buffer_reserve(self->device, &self->own_scratch, BUFFER_SCRATCH,
                                  plan->choice.queues.size));
        resources->buffers.scratch = whole_buffer(&self->own_scratch);
    }
    if (!resources->table.buffer)
        TRY(place_state(self, plan, resources));
    self->length = vkhist_schedule(plan, resources, self->dispatches);
    if (self->length == 0)
        return SUCCESS;
    return vkhist_sets_create(self->device, self->dispatches, self->length, &self->views, self->slots,
                              (VkDescriptorSet *)(self->dispatches + self->length), &self->pool);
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
    vkhist_binding *self = vkhist_allocate(
        plan->device->allocator, sizeof *self + length * (sizeof(struct dispatch) +
                                                          resources.buffers.slots * sizeof(VkDescriptorSet)));
    if (!self)
        return NO_HOST_MEMORY("a binding");
    self->device = plan->device;
    self->waits_first = takes_step(&plan->choice, STEP_TRANSFORM) || takes_step(&plan->choice, STEP_RANGE) ||
                        takes_step(&plan->choice, STEP_WINDOW) || plan->choice.queues.size != 0;
    self->problem = plan->problem;
    self->choice = plan->choice;
    self->geometry = resources.geometry;
    self->views = vkhist_views_of(&resources.buffers);
    self->slots = resources.buffers.slots;
    snprintf(self->label, sizeof self->label, "%s",
             resources.buffers.label ? resources.buffers.label : "vkhist");
    return finish_binding(self, fill_binding(self, plan, &resources), binding);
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
    return finish_binding(
        self, vkhist_sets_create(self->device, self->dispatches, 1, &self->views, 0, NULL, &self->pool),
        binding);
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
