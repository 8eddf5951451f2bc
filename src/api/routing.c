#include "api/routing.h"

#include "base/status.h"
#include "cpu/correct.h"
#include "cpu/reference/correct.h"
#include "cpu/reference/count.h"
#include "policy/routing.h"
#include "staging/correct.h"
#include "staging/slices.h"
#include "staging/stream.h"
#include "vulkan/pipelines.h"

/* After a loss a driver may report success for work that it never did. */
vkhist_status vkhist_turn_begin(vkhist_context *context)
{
    vkhist_lock_take(&context->staging_lock);
    if (!atomic_get(&context->is_lost))
        return SUCCESS;
    vkhist_lock_release(&context->staging_lock);
    return FAIL(VKHIST_DEVICE_LOST, "an earlier call found the device lost; destroy the context");
}

vkhist_status vkhist_turn_end(vkhist_context *context, vkhist_status status)
{
    atomic_set(&context->is_lost, status.code == VKHIST_DEVICE_LOST);
    vkhist_lock_release(&context->staging_lock);
    return status;
}

static vkhist_status on_cpu(vkhist_context *context, const struct call *call)
{
    if (context->is_reference)
        return call->correction ? vkhist_reference_correct(call->problem, call->geometry, call->correction)
                                : vkhist_reference_count(call->problem, call->geometry, call->arrays);
    return call->correction
               ? vkhist_cpu_correct(&context->cpu, call->problem, call->geometry, call->correction)
               : vkhist_cpu_count(&context->cpu, call->problem, call->geometry, call->arrays);
}

/* `was_cold` tells whether it had to build or allocate anything. */
static vkhist_status on_device(vkhist_context *context, const struct call *call, vkhist_strategy *ran,
                               bool *was_cold)
{
    struct staging *staging = &context->staging;
    TRY(vkhist_turn_begin(context));
    staging->was_cold = false;
    const vkhist_status status =
        call->correction ? vkhist_device_correct(staging, call->problem, call->geometry, call->correction)
        : vkhist_device_takes(context->device, call->problem, call->geometry)
            ? vkhist_stream_count(staging, call->problem, call->geometry, call->arrays)
            : vkhist_sliced_count(staging, call->problem, call->geometry, call->arrays);
    *ran = staging->strategy;
    *was_cold = staging->was_cold;
    return vkhist_turn_end(context, status);
}

/* ---- Readying the device ---- */

/* Returns whether the device has all the problem's pipelines. Compiles those that it lacks, if asked. */
static bool has_pipelines(struct device *device, const struct problem *problem,
                          const struct geometry *geometry, bool compiles)
{
    const struct geometry staged = corrects(problem) ? vkhist_copied_geometry(problem, geometry) : *geometry;
    struct choice choice;
    bool has = vkhist_policy_choose(&(struct policy_input){&device->facts, &device->tuning, problem, &staged},
                                    &choice)
                   .code == VKHIST_OK;
    for (enum step step = 0; has && step < STEPS; step++) {
        const struct variant *variant = &choice.steps[step];
        has = !takes_step(&choice, step) || vkhist_pipeline_find(device, variant) ||
              (compiles &&
               vkhist_pipeline_get(device, variant, &(VkPipeline){VK_NULL_HANDLE}).code == VKHIST_OK);
    }
    return has;
}

/* What fails here is tried again by a later call. */
static void warm_up(void *data)
{
    vkhist_context *context = data;
    struct warm_up *job = &context->warm_up;
    /* While the pool fills the other cores, this thread may have taken the caller's. */
    vkhist_thread_sleep();
    if (vkhist_turn_begin(context).code == VKHIST_OK)
        vkhist_turn_end(context,
                        (corrects(&job->problem) ? vkhist_correction_reserve : vkhist_stream_reserve)(
                            &context->staging, &job->problem, &job->geometry));
    has_pipelines(context->device, &job->problem, &job->geometry, true);
    atomic_set(&job->is_running, 0);
}

static void join(struct warm_up *job)
{
    if (job->needs_joining)
        vkhist_thread_join(&job->thread);
    job->needs_joining = false;
}

static void start_warm_up(vkhist_context *context, const struct call *call)
{
    struct warm_up *job = &context->warm_up;
    if (!atomic_replace(&job->is_running, 0, 1))
        return;
    vkhist_lock_take(&job->start_lock);
    join(job);
    job->problem = *call->problem;
    job->geometry = *call->geometry;
    job->thread = (struct thread){.run = warm_up, .data = context};
    job->needs_joining = vkhist_thread_start(&job->thread);
    if (!job->needs_joining)
        atomic_set(&job->is_running, 0);
    vkhist_lock_release(&job->start_lock);
}

void vkhist_warm_up_join(vkhist_context *context)
{
    vkhist_lock_take(&context->warm_up.start_lock);
    join(&context->warm_up);
    vkhist_lock_release(&context->warm_up.start_lock);
}

/* ---- The choice ---- */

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
    if (atomic_get(&context->is_lost) || !vkhist_may_route(&device->facts, call->problem, call->geometry))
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
    if (context->cpu.pool.size > 1 && !has_pipelines(context->device, call->problem, call->geometry, false)) {
        TRY(on_cpu(context, call));
        start_warm_up(context, call);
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
        (call->correction && !vkhist_device_can_correct(context->device, problem, call->geometry)))
        TRY(on_cpu(context, call));
    else if (context->routes && problem->strategy == VKHIST_STRATEGY_AUTO)
        TRY(on_fastest(context, call, &strategy));
    else
        TRY(on_device(context, call, &strategy, &(bool){false}));
    if (ran)
        *ran = strategy;
    return SUCCESS;
}
