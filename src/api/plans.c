/* The public calls that plan a description, and bind the plan. */
#include "api/arguments.h"
#include "api/context.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "record/binding.h"

#include <string.h>

/* range.comp raises each edge to the power of the bins, and the exponent has to fit. */
#define MAX_AUTOMATIC_LOG_BINS (1 << 19)

static vkhist_status get_info(const vkhist_context *context, const vkhist_desc *desc, vkhist_info *info)
{
    REQUIRE_POINTER(context);
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    problem.is_planned = true;
    TRY(CHECK_STRUCT(info));
    struct choice choice = {.strategy = VKHIST_STRATEGY_CPU,
                            .layout = vkhist_layout_for(&problem, sizeof(uint64_t), false)};
    /* What no plan can take, the blocking calls still do. */
    if (has_kernels(context, &problem) &&
        (reads_image(&problem) || vkhist_device_takes(context->device, &problem, &geometry)))
        TRY(vkhist_policy_choose(
            &(struct policy_input){&context->device->facts, &context->device->tuning, &problem, &geometry},
            &choice));
    *info = (vkhist_info){
        .struct_size = sizeof *info,
        .strategy = choice.strategy,
        .channels = problem.axes,
        .bins = problem.bins,
        .histograms = histogram_count(&problem),
        .stats = stats_count(&problem),
        .samples_size = vkhist_samples_reach(&problem, &geometry),
        .mask_size = vkhist_view_reach(&geometry.view, MASK),
        .weights_size = vkhist_view_reach(&geometry.view, WEIGHTS),
        .device_counts_size = choice.layout.buffer_size,
        .stride = choice.layout.stride,
        .below = problem.bins + COUNTER_BELOW,
        .above = problem.bins + COUNTER_ABOVE,
        .nan = problem.bins + COUNTER_NAN,
        .ranges_offset = choice.layout.ranges,
        .stats_offset = choice.layout.stats,
        .sums_offset = choice.layout.sums,
        .scratch_size = choice.queues.size,
        .cumulative_offset = choice.layout.cumulative,
        .quantiles_offset = choice.layout.quantiles,
        .otsu_offset = choice.layout.otsu,
        .tables_offset = choice.layout.luts,
        .state_size = choice.state_size,
        .type = vkhist_public_type(problem.type),
        .gain_offset = choice.layout.gain,
        .table_size = kept_table_size(&problem),
        .flags = problem.flags,
        .weights = desc->weights,
    };
    memcpy(info->axes, problem.axis, sizeof info->axes);
    return SUCCESS;
}

vkhist_status vkhist_get_info(const vkhist_context *context, const vkhist_desc *desc, vkhist_info *info)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, get_info(context, desc, info));
}

static vkhist_status check_recordable(const struct problem *problem, const struct geometry *geometry)
{
    if (is_double(problem->weights))
        return UNSUPPORTED("desc.weights is f64, which only the blocking calls take; a plan takes f32");
    if (tile_pixels(problem, geometry) > UINT32_MAX)
        return INVALID("desc.width * desc.height is %" PRIu64 " in a tile; the limit of a plan is %" PRIu32,
                       tile_pixels(problem, geometry), UINT32_MAX);
    for (const vkhist_axis *axis = problem->axis; axis < problem->axis + problem->axes; axis++) {
        if (is_automatic(axis) && !is_even(axis) && axis->bins > MAX_AUTOMATIC_LOG_BINS)
            return INVALID("desc.bins is %" PRIu32
                           "; a plan's limit is %d logarithmic bins over an automatic range",
                           axis->bins, MAX_AUTOMATIC_LOG_BINS);
    }
    return SUCCESS;
}

static vkhist_status create_plan(vkhist_context *context, const vkhist_desc *desc, vkhist_plan **plan)
{
    REQUIRE_POINTER(plan);
    *plan = NULL;
    REQUIRE_POINTER(context);
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    problem.is_planned = true;
    if (!context->device)
        return UNSUPPORTED("a plan needs a Vulkan context, and this one is on the CPU");
    TRY(check_recordable(&problem, &geometry));
    vkhist_plan *built = vkhist_allocate(context->device->allocator, sizeof *built);
    if (!built)
        return NO_HOST_MEMORY("a plan");
    vkhist_status status =
        vkhist_plan_build(context->device, &context->device->tuning, &problem, &geometry, built);
    if (status.code == VKHIST_OK)
        *plan = built;
    else
        vkhist_plan_destroy(built);
    return status;
}

vkhist_status vkhist_plan_create(vkhist_context *context, const vkhist_desc *desc, vkhist_plan **plan)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, create_plan(context, desc, plan));
}

void vkhist_plan_destroy(vkhist_plan *plan)
{
    if (!plan)
        return;
    vkhist_plan_release(plan);
    vkhist_free(plan->device->allocator, plan);
}

static vkhist_status create_binding(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                    vkhist_binding **binding)
{
    REQUIRE_POINTER(binding);
    *binding = NULL;
    REQUIRE_POINTER(plan);
    TRY(CHECK_STRUCT(buffers));
    const struct resources resources = {.geometry = plan->geometry, .buffers = *buffers};
    TRY(vkhist_check_wanted(&plan->problem, "buffers", resources.buffers.mask.buffer != VK_NULL_HANDLE,
                            resources.buffers.weights.buffer != VK_NULL_HANDLE));
    return vkhist_binding_build(plan, resources, binding);
}

vkhist_status vkhist_binding_create(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                    vkhist_binding **binding)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, create_binding(plan, buffers, binding));
}

void vkhist_binding_destroy(vkhist_binding *binding)
{
    vkhist_binding_free(binding);
}
