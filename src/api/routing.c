#include "api/routing.h"

#include "base/status.h"
#include "cpu/correct.h"
#include "cpu/reference/count.h"
#include "policy/routing.h"
#include "staging/correct.h"
#include "staging/slices.h"
#include "staging/stream.h"

static vkhist_status on_cpu(vkhist_context *context, const struct call *call)
{
    struct cpu *cpu = context->is_reference ? NULL : &context->cpu;
    if (call->correction)
        return vkhist_cpu_correct(cpu, call->problem, call->geometry, call->correction);
    return cpu ? vkhist_cpu_count(cpu, call->problem, call->geometry, call->arrays)
               : vkhist_reference_count(call->problem, call->geometry, call->arrays);
}

/* `was_cold` tells whether it had to build or allocate anything. */
static vkhist_status on_device(vkhist_context *context, const struct call *call, vkhist_strategy *ran,
                               bool *was_cold)
{
    struct staging *staging = &context->staging;
    TRY(vkhist_turn_begin(staging));
    staging->strategy = VKHIST_STRATEGY_CPU; /* if there is nothing for the device to do */
    staging->was_cold = false;
    const vkhist_status status =
        call->correction ? vkhist_device_correct(staging, call->problem, call->geometry, call->correction)
        : vkhist_device_takes(context->device, call->problem, call->geometry)
            ? vkhist_stream_count(staging, call->problem, call->geometry, call->arrays)
            : vkhist_sliced_count(staging, call->problem, call->geometry, call->arrays);
    *ran = staging->strategy;
    *was_cold = staging->was_cold;
    return vkhist_turn_end(staging, status);
}

static double slowness_of(vkhist_context *context)
{
    return float_of((uint32_t)atomic_get(&context->slowness));
}

static void set_slowness(vkhist_context *context, double slowness)
{
    atomic_set(&context->slowness, (long)bits_of((float)slowness));
}

/* Returns how long the device should take, if it is the faster; else 0. */
static double time_if_faster(vkhist_context *context, const struct call *call)
{
    const struct device *device = context->device;
    if (atomic_get(&context->staging.is_lost) ||
        !vkhist_may_route(&device->facts, call->problem, call->geometry))
        return 0;
    const double cpu_time = vkhist_cpu_time(call->problem, call->geometry, context->cpu.pool.size);
    const double time = vkhist_device_time(call->problem, call->geometry, context->cpu.pool.size);
    const double slowness = slowness_of(context);
    if (time * slowness < cpu_time)
        return call->correction || vkhist_device_takes(device, call->problem, call->geometry) ? time : 0;
    if (time < cpu_time)
        set_slowness(context, vkhist_slowness_faded(slowness));
    return 0;
}

/* The CPU also takes over from a device that fails, since that has left the arrays as they were. */
static vkhist_status on_fastest(vkhist_context *context, const struct call *call, vkhist_strategy *ran)
{
    const double expected = time_if_faster(context, call);
    if (expected == 0)
        return on_cpu(context, call);
    if (context->cpu.pool.size > 1 && !vkhist_is_warm(context->device, call->problem, call->geometry)) {
        TRY(on_cpu(context, call));
        vkhist_warm_up_start(&context->warm_up, call->problem, call->geometry);
        return SUCCESS;
    }
    const double start = vkhist_nanoseconds();
    bool was_cold = false;
    if (on_device(context, call, ran, &was_cold).code != VKHIST_OK) {
        *ran = VKHIST_STRATEGY_CPU;
        return on_cpu(context, call);
    }
    if (!was_cold)
        set_slowness(context,
                     vkhist_slowness_after(slowness_of(context), (vkhist_nanoseconds() - start) / expected));
    return SUCCESS;
}

vkhist_status vkhist_route(vkhist_context *context, const struct call *call, vkhist_strategy *ran)
{
    const struct problem *problem = call->problem;
    vkhist_strategy strategy = VKHIST_STRATEGY_CPU;
    if (!has_kernels(context, problem) ||
        (call->correction && (call->correction->table || call->correction->measures ||
                              !vkhist_device_can_correct(context->device, problem, call->geometry))))
        TRY(on_cpu(context, call));
    else if (context->routes && problem->strategy == VKHIST_STRATEGY_AUTO)
        TRY(on_fastest(context, call, &strategy));
    else
        TRY(on_device(context, call, &strategy, &(bool){false}));
    if (ran)
        *ran = strategy;
    return SUCCESS;
}
