#include "record/record.h"

#include "base/status.h"
#include "record/binding.h"

void vkhist_record_barrier(const struct device *device, VkCommandBuffer cmd, struct scope before,
                           struct scope after)
{
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = before.access,
        .dstAccessMask = after.access,
    };
    device->vk.vkCmdPipelineBarrier(cmd, before.stage, after.stage, 0, 1, &barrier, 0, NULL, 0, NULL);
}

vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (flags & ~VKHIST_ACCUMULATE)
        return FAIL(VKHIST_INVALID, "flags is %#x; it must be 0 or VKHIST_ACCUMULATE", (unsigned)flags);

    const struct device *device = binding->device;
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    uint32_t first = flags & VKHIST_ACCUMULATE ? binding->clears : 0;
    for (uint32_t i = first; i < binding->length; i++) {
        const struct dispatch *dispatch = &binding->dispatches[i];
        /* Only the clear has to finish first. But an app's synchronization validation cannot tell that
         * the pieces' writes are all atomic, and a piece is long enough to hide a barrier.
         * The scratch may still be in use by the recording before. */
        if (i != first || binding->uses_scratch)
            vkhist_record_barrier(device, cmd, COUNTING, COUNTING);
        device->vk.vkCmdBindPipeline(cmd, point, dispatch->pipeline);
        device->vk.vkCmdBindDescriptorSets(cmd, point, device->pipeline_layout, 0, 1, &dispatch->set, 0,
                                           NULL);
        device->vk.vkCmdPushConstants(cmd, device->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                      sizeof dispatch->params, &dispatch->params);
        device->vk.vkCmdDispatch(cmd, dispatch->groups, 1, 1);
    }
    return SUCCESS;
}
