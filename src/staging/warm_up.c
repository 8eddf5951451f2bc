#include "staging/warm_up.h"

#include "staging/correct.h"
#include "staging/stream.h"
#include "vulkan/pipelines.h"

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

bool vkhist_is_warm(struct device *device, const struct problem *problem, const struct geometry *geometry)
{
    return has_pipelines(device, problem, geometry, false);
}

/* What fails here is tried again by a later call. */
static void warm_up(void *data)
{
    struct warm_up *job = data;
    /* While the pool fills the other cores, this thread may have taken the caller's. */
    vkhist_thread_sleep();
    if (vkhist_turn_begin(job->staging).code == VKHIST_OK)
        vkhist_turn_end(job->staging,
                        (corrects(&job->problem) ? vkhist_correction_reserve : vkhist_stream_reserve)(
                            job->staging, &job->problem, &job->geometry));
    has_pipelines(job->staging->device, &job->problem, &job->geometry, true);
    atomic_set(&job->is_running, 0);
}

static void join(struct warm_up *job)
{
    if (job->needs_joining)
        vkhist_thread_join(&job->thread);
    job->needs_joining = false;
}

void vkhist_warm_up_start(struct warm_up *job, const struct problem *problem, const struct geometry *geometry)
{
    if (!atomic_replace(&job->is_running, 0, 1))
        return;
    vkhist_lock_take(&job->start_lock);
    join(job);
    job->problem = *problem;
    job->geometry = *geometry;
    job->thread = (struct thread){.run = warm_up, .data = job};
    job->needs_joining = vkhist_thread_start(&job->thread);
    if (!job->needs_joining)
        atomic_set(&job->is_running, 0);
    vkhist_lock_release(&job->start_lock);
}

void vkhist_warm_up_join(struct warm_up *job)
{
    vkhist_lock_take(&job->start_lock);
    join(job);
    vkhist_lock_release(&job->start_lock);
}
