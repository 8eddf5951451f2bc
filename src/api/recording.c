/* The public calls that record a binding. */
#include "api/arguments.h"
#include "base/status.h"
#include "record/record.h"

vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!only_counts(&binding->problem))
        return FAIL(VKHIST_INVALID, "the binding has a desc.operation; record it with %s",
                    binding->problem.operation->recording_call);
    if (flags & ~VKHIST_ACCUMULATE)
        return FAIL(VKHIST_INVALID, "flags is %#x; it must be 0 or VKHIST_ACCUMULATE", (unsigned)flags);
    if (flags & VKHIST_ACCUMULATE && has_automatic_range(&binding->problem))
        return FAIL(VKHIST_INVALID, "flags has VKHIST_ACCUMULATE, which needs a range that is not automatic");
    vkhist_record_steps(binding, cmd, flags & VKHIST_ACCUMULATE ? 1U << STEP_CLEAR : 0,
                        &(struct dynamic_state){.geometry = &binding->geometry});
    return SUCCESS;
}

vkhist_status vkhist_record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     const vkhist_metering *metering)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!meters(&binding->problem))
        return FAIL(VKHIST_INVALID, "the binding's desc.operation is not VKHIST_EXPOSURE");
    struct dynamic_state state = {.geometry = &binding->geometry};
    TRY(vkhist_read_metering(metering, &state.metering));
    vkhist_record_steps(binding, cmd, 0, &state);
    return SUCCESS;
}

vkhist_status vkhist_record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                       const vkhist_correction *correction)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!corrects(&binding->problem))
        return FAIL(VKHIST_INVALID, "the binding's desc.operation is not a correction");
    vkhist_correction own;
    TRY(vkhist_read_correction(correction, &own));
    if (own.target)
        return FAIL(VKHIST_INVALID,
                    "correction.target is for vkhist_correct; a recording reads buffers.target");
    struct dynamic_state state = {.geometry = &binding->geometry};
    TRY(vkhist_correction_check(&own, &binding->problem, state.geometry, &state.correction));
    vkhist_record_steps(binding, cmd, 0, &state);
    return SUCCESS;
}
