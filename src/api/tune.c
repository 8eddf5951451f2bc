/* The public call that measures a device. */
#include "api/blocking.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "tune/profile.h"
#include "tune/search.h"

static vkhist_status tune(vkhist_context *context, char *profile, size_t profile_size)
{
    REQUIRE_POINTER(context);
    REQUIRE_POINTER(profile);
    if (profile_size < VKHIST_MAX_PROFILE_SIZE)
        return INVALID("profile_size is %zu; it must be at least VKHIST_MAX_PROFILE_SIZE, %d", profile_size,
                       VKHIST_MAX_PROFILE_SIZE);
    if (!context->device)
        return UNSUPPORTED("tuning needs a Vulkan context, and this one is on the CPU");
    TRY(vkhist_check_queue(context));
    struct tuning tuning;
    TRY(vkhist_turn_begin(&context->staging));
    TRY(vkhist_turn_end(&context->staging, vkhist_search_tuning(&context->staging, &tuning)));
    vkhist_profile_write(&context->device->facts, tuning, profile);
    return SUCCESS;
}

vkhist_status vkhist_tune(vkhist_context *context, char *profile, size_t profile_size)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, tune(context, profile, profile_size));
}
