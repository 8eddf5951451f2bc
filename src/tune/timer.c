#include "tune/timer.h"

#include "desc/check.h"
#include "policy/strategies.h"
#include "record/record.h"
#include "vulkan/result.h"

#define RUNS 4

#define PATTERN_SIZE ((uint64_t)PATTERN_WORDS * WORD_SIZE)

/* A run of fewer words is repeated between its timestamps, whose steps may be as long as it is. */
#define BRIEF_WORDS (1 << 17)
#define BRIEF_REPEATS 8

static uint32_t *pattern_of(const struct timer *timer, uint32_t spread)
{
    return (uint32_t *)timer->patterns.mapped + (size_t)spread * PATTERN_WORDS;
}

vkhist_status vkhist_timer_open(struct timer *timer, struct staging *staging)
{
    const struct device *device = staging->device;
    *timer = (struct timer){.staging = staging};
    const uint32_t bits =
        vkhist_queue_family(&device->instance, device->physical, device->queue_family).timestampValidBits;
    if (bits == 0)
        return UNSUPPORTED("the queue of %s has no timestamps to tune with", device->facts.name);
    VkPhysicalDeviceProperties properties;
    device->instance.vk.vkGetPhysicalDeviceProperties(device->physical, &properties);
    timer->tick_mask = UINT64_MAX >> (64 - bits);
    timer->tick_seconds = properties.limits.timestampPeriod * 1e-9;

    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = RUNS + 1};
    VkQueryPool queries = VK_NULL_HANDLE;
    TRY(CALL(device->vk, vkCreateQueryPool, device->handle, &info, device->allocator, &queries));
    timer->queries = queries;
    TRY(vkhist_buffer_reserve(device, &timer->patterns, BUFFER_UPLOAD, SPREADS * PATTERN_SIZE));
    for (uint32_t spread = 0; spread < SPREADS; spread++)
        vkhist_pattern_fill(pattern_of(timer, spread), spread);
    return SUCCESS;
}

void vkhist_timer_close(struct timer *timer)
{
    const struct device *device = timer->staging->device;
    if (timer->queries)
        device->vk.vkDestroyQueryPool(device->handle, timer->queries, device->allocator);
    vkhist_buffer_destroy(device, &timer->patterns);
    vkhist_buffer_destroy(device, &timer->samples);
    vkhist_buffer_destroy(device, &timer->table);
    vkhist_staging_release_buffers(timer->staging);
}

/* Makes the samples at least so long, as a part of the next submission. */
static vkhist_status fill_samples(struct timer *timer, VkCommandBuffer cmd, uint32_t words)
{
    if (words <= timer->words)
        return SUCCESS;
    const struct device *device = timer->staging->device;
    const uint64_t repeats = divide_up(words, PATTERN_WORDS);
    TRY(vkhist_buffer_reserve(device, &timer->samples, BUFFER_SAMPLES, SPREADS * repeats * PATTERN_SIZE));
    for (uint64_t i = 0; i < SPREADS * repeats; i++)
        device->vk.vkCmdCopyBuffer(
            cmd, timer->patterns.handle, timer->samples.handle, 1,
            &(VkBufferCopy){i / repeats * PATTERN_SIZE, i * PATTERN_SIZE, PATTERN_SIZE});
    timer->words = (uint32_t)repeats * PATTERN_WORDS;
    return SUCCESS;
}

vkhist_status vkhist_trial_problem(struct trial trial, struct problem *problem, struct geometry *geometry)
{
    return vkhist_desc_check(VKHIST_DESC(.type = trial.bins ? VKHIST_U32 : VKHIST_U8,
                                         .channels = trial.channels, .bins = trial.bins,
                                         .strategy = trial.strategy,
                                         .width = trial.bins ? trial.words / trial.channels : trial.words),
                             problem, geometry);
}

static void record_runs(const struct timer *timer, VkCommandBuffer cmd, const vkhist_binding *binding,
                        uint32_t repeats)
{
    const struct device *device = timer->staging->device;
    device->vk.vkCmdResetQueryPool(cmd, timer->queries, 0, RUNS + 1);
    vkhist_record_barrier(device, cmd, COPYING, COUNTING);
    /* What comes before the first timestamp wakes the device. */
    for (uint32_t run = 0; run <= RUNS; run++) {
        for (uint32_t i = 0; i < repeats; i++) {
            vkhist_record_steps(binding, cmd, (struct dynamic_state){0});
            vkhist_record_barrier(device, cmd, COUNTING, COUNTING);
        }
        device->vk.vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->queries, run);
    }
}

static vkhist_status read_least(const struct timer *timer, double *seconds)
{
    const struct device *device = timer->staging->device;
    uint64_t ticks[RUNS + 1];
    TRY(CALL(device->vk, vkGetQueryPoolResults, device->handle, timer->queries, 0, RUNS + 1, sizeof ticks,
             ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    uint64_t least = UINT64_MAX;
    for (uint32_t run = 0; run < RUNS; run++)
        least = min_u64(least, (ticks[run + 1] - ticks[run]) & timer->tick_mask);
    *seconds = (double)least * timer->tick_seconds;
    return SUCCESS;
}

/* The caller destroys the binding. */
static vkhist_status time_spread(struct timer *timer, const vkhist_plan *plan, struct trial trial,
                                 uint32_t spread, vkhist_binding **binding, double *seconds)
{
    struct staging *staging = timer->staging;
    struct stage *stage = &staging->stages[0];
    TRY(vkhist_stage_begin(staging->device, stage));
    TRY(fill_samples(timer, stage->cmd, trial.words));
    const uint64_t size = (uint64_t)timer->words * WORD_SIZE;
    struct resources resources = {.geometry = plan->geometry,
                                  .buffers.samples = {timer->samples.handle, spread * size, size}};
    vkhist_staging_bind(staging, &timer->table, &resources);
    TRY(vkhist_binding_build(plan, resources, binding));
    const uint32_t repeats = trial.words < BRIEF_WORDS ? BRIEF_REPEATS : 1;
    record_runs(timer, stage->cmd, *binding, repeats);
    vkhist_staging_read_back(staging, stage->cmd, plan->choice.layout.size);
    TRY(vkhist_stage_submit(staging->device, stage));
    TRY(vkhist_stage_wait(staging->device, stage));
    TRY(vkhist_buffer_invalidate(staging->device, &staging->readback));
    if (!vkhist_pattern_matches(pattern_of(timer, spread), trial, staging->readback.mapped,
                                plan->choice.layout.stride))
        return FAIL(VKHIST_VULKAN_ERROR,
                    "the %s strategy counted wrongly while it was tuned; see vkhist selftest",
                    vkhist_strategy_of(plan->choice.strategy)->name);
    double least = 0;
    TRY(read_least(timer, &least));
    *seconds = least / repeats;
    return SUCCESS;
}

static vkhist_status time_plan(struct timer *timer, const vkhist_plan *plan, struct trial trial,
                               double *seconds)
{
    struct staging *staging = timer->staging;
    TRY(vkhist_staging_fit(staging, plan));
    TRY(vkhist_plan_upload(plan, &timer->table));
    TRY(vkhist_staging_reserve(staging, &staging->readback, BUFFER_READBACK, plan->choice.layout.size));
    for (uint32_t spread = 0; spread < SPREADS; spread++) {
        vkhist_binding *binding = NULL;
        const vkhist_status status = time_spread(timer, plan, trial, spread, &binding, &seconds[spread]);
        vkhist_binding_free(binding);
        TRY(status);
    }
    return SUCCESS;
}

vkhist_status vkhist_timer_time(struct timer *timer, const struct tuning *tuning, struct trial trial,
                                double seconds[SPREADS])
{
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_trial_problem(trial, &problem, &geometry));
    vkhist_plan plan;
    vkhist_status status = vkhist_plan_build(timer->staging->device, tuning, &problem, &geometry, &plan);
    if (status.code == VKHIST_OK)
        status = time_plan(timer, &plan, trial, seconds);
    vkhist_plan_release(&plan);
    return status;
}
