#include "record/record.h"

#include "record/placement.h"

#include <string.h>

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

static void take_settings(const struct dynamic_state *state, const struct placement *placement,
                          struct dispatch *dispatch)
{
    if (dispatch->step == STEP_TRANSFORM)
        dispatch->push.transform = placement->problem->transform;
    if (dispatch->step == STEP_CLEAR)
        dispatch->push.task.value = state->clear_value;
    if (dispatch->step == STEP_EXPOSE)
        dispatch->push.exposure.metering = state->metering;
    if (dispatch->step == STEP_WINDOW)
        memcpy(dispatch->push.windowing.ends, state->correction.window, sizeof state->correction.window);
    if (dispatch->step == STEP_LUTS)
        dispatch->push.post.correction = state->correction;
    if (dispatch->step == STEP_DRAW) {
        dispatch->push.scope = state->scope;
        dispatch->push.scope.stride = placement->choice->layout.stride;
        dispatch->groups[0] = (uint32_t)divide_up((uint64_t)state->scope.width * SCOPE_TILE_HEIGHT,
                                                  placement->choice->steps[STEP_DRAW].workgroup_size);
        dispatch->groups[1] = (uint32_t)divide_up(state->scope.height, SCOPE_TILE_HEIGHT);
    }
}

void vkhist_record_steps(const vkhist_binding *binding, VkCommandBuffer cmd, struct dynamic_state state)
{
    const struct device *device = binding->device;
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    if (has_debug_utils(device))
        device->debug.vkCmdBeginDebugUtilsLabelEXT(
            cmd, &(VkDebugUtilsLabelEXT){.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                         .pLabelName = binding->label});
    const struct placement placement = {state.problem ? state.problem : &binding->problem, &binding->choice,
                                        state.geometry ? state.geometry : &binding->geometry};
    /* That saves a dispatch and its barrier. But a meter reads the tiles that a frame does not have too. */
    const bool clears_itself = binding->choice.can_clear_itself && !(state.skipped_steps >> STEP_CLEAR & 1) &&
                               (only_counts(&binding->problem) || draws(&binding->problem) ||
                                placement.problem->cells == binding->problem.cells) &&
                               vkhist_groups_own_cells(&placement);
    if (reads_image(&binding->problem) &&
        !view_at(state.views ? state.views : &binding->views, BINDING_OUTPUT_IMAGE))
        state.skipped_steps |= 1U << STEP_APPLY;
    state.skipped_steps |= clears_itself ? 1U << STEP_CLEAR | 1U << STEP_SATURATE : 0;
    bool must_wait = binding->waits_first;
    enum step last_step = STEPS;
    for (size_t i = 0; i < binding->length; i++) {
        struct dispatch dispatch = binding->dispatches[i];
        if (state.skipped_steps >> dispatch.step & 1 ||
            (dispatch.takes_pixels && dispatch.step != STEP_DRAW &&
             view_pixels(&placement.geometry->view) == 0))
            continue;
        if (state.views && dispatch.takes_pixels) {
            dispatch.set = dispatch.slot_sets[state.slot];
            vkhist_set_write_views(device, dispatch.set, state.views);
        }
        if (state.geometry)
            vkhist_place(&placement, &dispatch);
        if (dispatch.step == STEP_COUNT && clears_itself)
            dispatch.push.mode |= MODE_CLEAR;
        take_settings(&state, &placement, &dispatch);
        /* One piece need not wait for another. But an app's synchronization validation cannot tell that
         * their writes are all atomic, and a piece is long enough to hide a barrier. The transform and the
         * clear share nothing. */
        if (must_wait && !(dispatch.step == STEP_CLEAR && last_step == STEP_TRANSFORM))
            vkhist_record_barrier(device, cmd, COUNTING, COUNTING);
        must_wait = true;
        last_step = dispatch.step;
        device->vk.vkCmdBindPipeline(cmd, point, dispatch.pipeline);
        device->vk.vkCmdBindDescriptorSets(cmd, point, device->pipeline_layout, 0, 1, &dispatch.set, 0, NULL);
        device->vk.vkCmdPushConstants(cmd, device->pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                      sizeof dispatch.push, &dispatch.push);
        device->vk.vkCmdDispatch(cmd, dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
    }
    if (has_debug_utils(device))
        device->debug.vkCmdEndDebugUtilsLabelEXT(cmd);
}
