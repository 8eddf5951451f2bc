/* The public calls that record a binding. */
#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "desc/flags.h"
#include "record/record.h"

vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!only_counts(&binding->problem))
        return INVALID("the binding has a desc.operation; record it with %s",
                       binding->problem.operation->recording_call);
    TRY(vkhist_flags_check(flags, FLAGS_OF_ARRAYS, ""));
    if (flags & VKHIST_ACCUMULATE && has_automatic_range(&binding->problem))
        return INVALID("flags has VKHIST_ACCUMULATE, which needs a range that is not automatic");
    vkhist_record_steps(binding, cmd,
                        (struct dynamic_state){
                            .skipped_steps = 1U << (flags & VKHIST_ACCUMULATE ? STEP_CLEAR : STEP_SATURATE)});
    return SUCCESS;
}

static vkhist_status record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     const vkhist_metering *metering)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!meters(&binding->problem))
        return INVALID("the binding's desc.operation is not VKHIST_EXPOSURE");
    struct dynamic_state state = {0};
    TRY(vkhist_read_metering(metering, &state.metering));
    vkhist_record_steps(binding, cmd, state);
    return SUCCESS;
}

vkhist_status vkhist_record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     const vkhist_metering *metering)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_exposure(binding, cmd, metering));
}

static vkhist_status record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                       const vkhist_correction *correction)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    if (!corrects(&binding->problem))
        return INVALID("the binding's desc.operation is not a correction");
    vkhist_correction own;
    TRY(vkhist_read_correction(correction, &own));
    if (own.target)
        return INVALID("correction.target is for vkhist_correct; a recording reads buffers.target");
    struct dynamic_state state = {0};
    TRY(vkhist_correction_check(&own, &binding->problem, &binding->geometry, &state.correction));
    vkhist_record_steps(binding, cmd, state);
    return SUCCESS;
}

vkhist_status vkhist_record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                       const vkhist_correction *correction)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_correction(binding, cmd, correction));
}
