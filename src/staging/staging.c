#include "staging/staging.h"

#include "record/record.h"
#include "vulkan/result.h"

#define MAX_WAITS 1000

/* The most that Vulkan lets a device ask of a descriptor's offset. */
#define RECEIPT_SPACING 256

static vkhist_status add_receipts(struct staging *staging, const vkhist_plan *plan)
{
    TRY(vkhist_buffer_reserve(staging->device, &staging->receipts, BUFFER_UPLOAD,
                              (VkDeviceSize)STAGES * RECEIPT_SPACING));
    for (size_t i = 0; i < STAGES; i++) {
        struct stage *stage = &staging->stages[i];
        if (stage->signing)
            continue;
        stage->receipt = (uint32_t *)staging->receipts.mapped + i * RECEIPT_SPACING / WORD_SIZE;
        *stage->receipt = stage->serial;
        TRY(vkhist_binding_of_word(
            plan, (VkDescriptorBufferInfo){staging->receipts.handle, i * RECEIPT_SPACING, WORD_SIZE},
            &stage->signing));
    }
    return SUCCESS;
}

/* After a loss a driver may report success for work that it never did. */
vkhist_status vkhist_turn_begin(struct staging *staging)
{
    vkhist_lock_take(&staging->turn_lock);
    if (!atomic_get(&staging->is_lost))
        return SUCCESS;
    vkhist_lock_release(&staging->turn_lock);
    return FAIL(VKHIST_DEVICE_LOST, "an earlier call found the device lost; destroy the context");
}

vkhist_status vkhist_turn_end(struct staging *staging, vkhist_status status)
{
    atomic_set(&staging->is_lost, status.code == VKHIST_DEVICE_LOST);
    vkhist_lock_release(&staging->turn_lock);
    return status;
}

bool vkhist_device_takes(const struct device *device, const struct problem *problem,
                         const struct geometry *geometry)
{
    struct problem automatic = *problem;
    automatic.strategy = VKHIST_STRATEGY_AUTO;
    struct choice choice;
    return vkhist_policy_choose(&(struct policy_input){&device->facts, &device->tuning, &automatic, geometry},
                                &choice)
                   .code == VKHIST_OK &&
           choice.layout.size <= device->facts.max_allocation_size;
}

vkhist_status vkhist_staging_reserve(struct staging *staging, struct buffer *buffer, enum buffer_role role,
                                     uint64_t size)
{
    if (buffer->size < size) {
        staging->epoch++;
        staging->was_cold = true;
    }
    return vkhist_buffer_reserve(staging->device, buffer, role, size);
}

vkhist_status vkhist_staging_fit(struct staging *staging, const vkhist_plan *plan)
{
    TRY(add_receipts(staging, plan));
    TRY(vkhist_staging_reserve(staging, &staging->scratch, BUFFER_SCRATCH, plan->choice.queues.size));
    return vkhist_staging_reserve(staging, &staging->counts, BUFFER_COUNTS, plan->choice.layout.size);
}

void vkhist_staging_bind(const struct staging *staging, const struct buffer *table,
                         struct resources *resources)
{
    resources->buffers.counts = whole_buffer(&staging->counts);
    resources->buffers.scratch = whole_buffer(&staging->scratch);
    resources->table = whole_buffer(table);
}

void vkhist_staging_read_back(const struct staging *staging, VkCommandBuffer cmd, uint64_t size)
{
    vkhist_record_barrier(staging->device, cmd, COUNTING, COPYING);
    staging->device->vk.vkCmdCopyBuffer(cmd, staging->counts.handle, staging->readback.handle, 1,
                                        &(VkBufferCopy){.size = size});
}

/* Makes whatever the stage still lacks. */
static vkhist_status complete(const struct device *device, struct stage *stage)
{
    if (!stage->pool) {
        const VkCommandPoolCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
            .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
            .queueFamilyIndex = device->queue_family,
        };
        VkCommandPool pool = VK_NULL_HANDLE;
        TRY(CALL(device->vk, vkCreateCommandPool, device->handle, &info, device->allocator, &pool));
        stage->pool = pool;
    }
    if (!stage->cmd) {
        const VkCommandBufferAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
            .commandPool = stage->pool,
            .commandBufferCount = 1,
        };
        TRY(CALL(device->vk, vkAllocateCommandBuffers, device->handle, &info, &stage->cmd));
    }
    if (!stage->fence) {
        const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        VkFence fence = VK_NULL_HANDLE;
        TRY(CALL(device->vk, vkCreateFence, device->handle, &info, device->allocator, &fence));
        stage->fence = fence;
    }
    return SUCCESS;
}

/* A wait may run out of memory. But nothing can be freed, the caller's input included, until one succeeds. */
vkhist_status vkhist_stage_wait(const struct device *device, struct stage *stage)
{
    if (!stage->pending)
        return SUCCESS;
    VkResult result = VK_NOT_READY;
    for (int i = 0; i < MAX_WAITS && result != VK_SUCCESS && result != VK_ERROR_DEVICE_LOST; i++)
        result = device->vk.vkWaitForFences(device->handle, 1, &stage->fence, VK_TRUE, UINT64_MAX);
    stage->pending = false;
    if (result != VK_SUCCESS)
        return vkhist_status_of(VK_ERROR_DEVICE_LOST, "vkWaitForFences");
    if (*stage->receipt != stage->serial)
        return FAIL(VKHIST_DEVICE_LOST,
                    "the device reported work as done that it never finished; it may have been reset");
    return SUCCESS;
}

vkhist_status vkhist_stage_begin(const struct device *device, struct stage *stage)
{
    TRY(complete(device, stage));
    TRY(vkhist_stage_wait(device, stage));
    TRY(CALL(device->vk, vkResetCommandPool, device->handle, stage->pool, 0));
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return CALL(device->vk, vkBeginCommandBuffer, stage->cmd, &info);
}

vkhist_status vkhist_stage_submit(const struct device *device, struct stage *stage)
{
    const struct scope working = {COPYING.stage | COUNTING.stage, COPYING.access | COUNTING.access};
    vkhist_record_barrier(device, stage->cmd, working, COUNTING);
    vkhist_record_steps(stage->signing, stage->cmd, (struct dynamic_state){.clear_value = ++stage->serial});
    vkhist_record_barrier(
        device, stage->cmd, working,
        (struct scope){working.stage | HOST_READING.stage, working.access | HOST_READING.access});
    TRY(CALL(device->vk, vkEndCommandBuffer, stage->cmd));
    TRY(CALL(device->vk, vkResetFences, device->handle, 1, &stage->fence));
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &stage->cmd};
    TRY(CALL(device->vk, vkQueueSubmit, device->queue, 1, &info, stage->fence));
    stage->pending = true;
    return SUCCESS;
}

void vkhist_stage_release_imports(const struct device *device, struct stage *stage)
{
    for (enum plane_name plane = 0; plane < PLANES; plane++)
        vkhist_buffer_destroy(device, &stage->imported[plane]);
}

vkhist_status vkhist_staging_drain(struct staging *staging, vkhist_status status)
{
    for (struct stage *stage = staging->stages; stage < staging->stages + STAGES; stage++) {
        const vkhist_status waited = vkhist_stage_wait(staging->device, stage);
        status = waited.code == VKHIST_OK ? status : waited;
        vkhist_stage_release_imports(staging->device, stage);
    }
    return status;
}

void vkhist_staging_release_buffers(struct staging *staging)
{
    struct buffer *const buffers[] = {&staging->counts,      &staging->scratch,      &staging->readback,
                                      &staging->local_input, &staging->local_output, &staging->output,
                                      &staging->target};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        vkhist_buffer_destroy(staging->device, buffers[i]);
    for (size_t i = 0; i < STAGES; i++)
        vkhist_buffer_destroy(staging->device, &staging->stages[i].samples);
}

void vkhist_staging_destroy(struct staging *staging)
{
    const struct device *device = staging->device;
    vkhist_cache_clear(&staging->plans);
    for (uint32_t i = 0; i < STAGES; i++) {
        struct stage *stage = &staging->stages[i];
        if (stage->fence)
            device->vk.vkDestroyFence(device->handle, stage->fence, device->allocator);
        if (stage->pool)
            device->vk.vkDestroyCommandPool(device->handle, stage->pool, device->allocator);
        vkhist_binding_free(stage->signing);
    }
    vkhist_staging_release_buffers(staging);
    vkhist_buffer_destroy(device, &staging->receipts);
}
