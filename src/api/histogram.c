/* The public calls that take a description. They check their arguments, and hand over to a layer. */
#include "api/context.h"
#include "api/sized.h"
#include "base/status.h"
#include "cpu/reference.h"
#include "host/stream.h"
#include "record/binding.h"

#include <inttypes.h>
#include <stdlib.h>

static vkhist_status read_problem(const vkhist_context *context, const vkhist_desc *desc,
                                  struct problem *problem)
{
    REQUIRE_POINTER(context);
    vkhist_desc own;
    TRY(READ_SIZED(vkhist_desc, max_scratch_size, &own, desc));
    return vkhist_problem_check(&own, problem);
}

vkhist_status vkhist_get_info(const vkhist_context *context, const vkhist_desc *desc, vkhist_info *info)
{
    struct problem problem;
    TRY(read_problem(context, desc, &problem));
    TRY(CHECK_SIZED(vkhist_info, scratch_size, info));
    uint32_t bins = problem.axis.bins;
    struct choice choice = {.strategy = VKHIST_STRATEGY_CPU, .stride = bins + OUTSIDE_COUNTERS};
    if (context->device)
        TRY(vkhist_policy_choose(&context->device->facts, &problem, &choice));
    const vkhist_info own = {
        .strategy = choice.strategy,
        .channels = problem.channels,
        .bins = bins,
        .lo = problem.axis.lo,
        .hi = problem.axis.hi,
        .samples_size = shape_size(problem.shape, pixel_size(&problem)),
        .device_counts_size = counts_size(&choice, problem.channels),
        .stride = choice.stride,
        .below = bins + COUNTER_BELOW,
        .above = bins + COUNTER_ABOVE,
        .nan = bins + COUNTER_NAN,
        .scratch_size = choice.queues.size,
    };
    vkhist_sized_write(info, info->struct_size, &own, sizeof own);
    return SUCCESS;
}

static vkhist_status check_arrays(const struct problem *problem, const vkhist_arrays *arrays)
{
    uint64_t samples_bytes = shape_size(problem->shape, pixel_size(problem));
    uint64_t counts_bytes = sizeof(uint64_t) * problem->channels * problem->axis.bins;
    if (arrays->flags & ~VKHIST_ACCUMULATE)
        return FAIL(VKHIST_INVALID, "arrays.flags is %#x; it must be 0 or VKHIST_ACCUMULATE",
                    (unsigned)arrays->flags);
    if (!arrays->samples && samples_bytes != 0)
        return FAIL(VKHIST_INVALID, "arrays.samples is NULL");
    if (!arrays->counts)
        return FAIL(VKHIST_INVALID, "arrays.counts is NULL");
    if (arrays->samples_size < samples_bytes)
        return FAIL(VKHIST_INVALID, "arrays.samples_size is %zu; the description spans %" PRIu64 " bytes",
                    arrays->samples_size, samples_bytes);
    if (arrays->counts_size < counts_bytes)
        return FAIL(VKHIST_INVALID, "arrays.counts_size is %zu; the counts take %" PRIu64 " bytes",
                    arrays->counts_size, counts_bytes);
    return SUCCESS;
}

vkhist_status vkhist_count(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays)
{
    struct problem problem;
    TRY(read_problem(context, desc, &problem));
    vkhist_arrays own;
    TRY(READ_SIZED(vkhist_arrays, outside, &own, arrays));
    TRY(check_arrays(&problem, &own));
    vkhist_outside unwanted[VKHIST_MAX_CHANNELS] = {{0}};
    if (!own.outside)
        own.outside = unwanted;

    if (!context->device)
        return vkhist_cpu_count(&problem, &own);
    if (!context->device->queue)
        return FAIL(VKHIST_UNSUPPORTED,
                    "vkhist_count needs vulkan.queue, and the device was imported without one");
    lock_take(&context->staging_lock);
    vkhist_status status = vkhist_stream_count(&context->staging, &problem, &own);
    lock_release(&context->staging_lock);
    return status;
}

vkhist_status vkhist_plan_create(vkhist_context *context, const vkhist_desc *desc, vkhist_plan **plan)
{
    REQUIRE_POINTER(plan);
    *plan = NULL;
    struct problem problem;
    TRY(read_problem(context, desc, &problem));
    if (!context->device)
        return FAIL(VKHIST_UNSUPPORTED, "a plan needs a Vulkan context, and this one is on the CPU");
    if (pixel_count(&problem) > UINT32_MAX)
        return FAIL(VKHIST_INVALID,
                    "desc.width * desc.height is %" PRIu64 "; the limit of a plan is %" PRIu32,
                    pixel_count(&problem), UINT32_MAX);
    vkhist_plan built;
    TRY(vkhist_plan_build(context->device, &problem, &built));
    *plan = malloc(sizeof **plan);
    if (!*plan)
        return NO_HOST_MEMORY("a plan");
    **plan = built;
    return SUCCESS;
}

void vkhist_plan_destroy(vkhist_plan *plan)
{
    free(plan);
}

vkhist_status vkhist_binding_create(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                    vkhist_binding **binding)
{
    REQUIRE_POINTER(binding);
    *binding = NULL;
    REQUIRE_POINTER(plan);
    vkhist_buffers own;
    TRY(READ_SIZED(vkhist_buffers, scratch, &own, buffers));
    return vkhist_binding_build(plan, &own, binding);
}
