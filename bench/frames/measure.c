/* Timing, and the buffers that every work needs. */
#include "frames.h"

#include "common/report.h"

#include <string.h>

#define MAX_RUNNERS 8
#define BUSY_RECORDINGS 32
#define WARM_UP_SECONDS 0.3
#define REWARM_SECONDS 0.01
#define RECORDINGS_A_RUN 100

/* A GPU drops its clocks while the host checks a result, and needs steady work to raise them again. */
static bool warm_up(const struct harness *harness, const struct runner *runner, double seconds)
{
    const double end = seconds_now() + (harness->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : seconds);
    bool good = true;
    while (good && seconds_now() < end) {
        good = harness_begin(harness);
        for (int i = 0; good && i < BUSY_RECORDINGS; i++) {
            good = runner->record(harness, runner->subject);
            harness_barrier(harness);
        }
        good = good && harness_run(harness);
    }
    return good;
}

/* Runs twice and times the second, so that no runner pays for waking the GPU. */
static bool time_once(const struct harness *harness, const struct runner *runner, double *microseconds)
{
    if (!harness_begin(harness) || !runner->record(harness, runner->subject))
        return false;
    harness_timer_start(harness);
    if (!runner->record(harness, runner->subject))
        return false;
    harness_timer_stop(harness);
    return harness_run(harness) && harness_timer_read(harness, microseconds) &&
           (!runner->check || runner->check(harness, runner->subject) ||
            FAILED("%s: the result differs from the CPU's", runner->name));
}

bool race(const struct harness *harness, struct runner *runners, size_t count)
{
    const uint32_t runs = harness->facts.kind == VKHIST_DEVICE_SOFTWARE ? 1 : RUNS;
    double times[MAX_RUNNERS][RUNS];
    if (!warm_up(harness, runners, runners[count - 1].check ? WARM_UP_SECONDS : REWARM_SECONDS))
        return false;
    for (uint32_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < count; i++) {
            if ((runners[count - 1].check && !warm_up(harness, runners, REWARM_SECONDS)) ||
                !time_once(harness, &runners[i], &times[i][run]))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        runners[i].timing = timing_of(times[i], runs);
    return true;
}

bool time_recording(const struct harness *harness, const struct runner *runner, struct timing *timing)
{
    double times[RUNS];
    bool good = true;
    for (int run = 0; good && run < RUNS; run++) {
        good = harness_begin(harness);
        const double start = seconds_now();
        for (int i = 0; good && i < RECORDINGS_A_RUN; i++) {
            good = runner->record(harness, runner->subject);
            harness_barrier(harness);
        }
        times[run] = (seconds_now() - start) * 1e6 / RECORDINGS_A_RUN;
        good = good && VULKAN_OK(vkEndCommandBuffer, harness->cmd);
    }
    if (good)
        *timing = timing_of(times, RUNS);
    return good;
}

void print_row(const struct frames *frames, const char *work, const char *runner, struct timing timing)
{
    printf("%s,%s,%s,%.2f,%.3f\n", work, content_names[frames->content], runner, timing.median,
           timing.spread);
    fflush(stdout);
}

static bool copy_now(const struct harness *harness, const struct harness_buffer *from,
                     const struct harness_buffer *to, size_t size)
{
    if (!harness_begin(harness))
        return false;
    harness_copy(harness, from, to, size);
    return harness_run(harness);
}

bool upload(const struct harness *harness, const void *from, const struct harness_buffer *to)
{
    struct harness_buffer mapped;
    bool copied = harness_buffer_create(harness, &mapped, to->size, true);
    if (copied)
        memcpy(mapped.mapped, from, (size_t)to->size);
    copied = copied && copy_now(harness, &mapped, to, (size_t)to->size);
    harness_buffer_destroy(harness, &mapped);
    return copied;
}

bool download(const struct harness *harness, const struct harness_buffer *from, void *to, size_t size)
{
    struct harness_buffer mapped;
    const bool copied =
        harness_buffer_create(harness, &mapped, size, true) && copy_now(harness, from, &mapped, size);
    if (copied)
        memcpy(to, mapped.mapped, size);
    harness_buffer_destroy(harness, &mapped);
    return copied;
}

bool bind_plan(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers,
               struct harness_buffer *counts, vkhist_binding **binding)
{
    vkhist_info info = {.struct_size = sizeof info};
    vkhist_plan *plan = NULL;
    if (!library_ok(vkhist_get_info(harness->context, desc, &info)) ||
        !harness_buffer_create(harness, counts, info.device_counts_size, false))
        return false;
    buffers.counts = (VkDescriptorBufferInfo){counts->handle, 0, counts->size};
    const bool bound = library_ok(vkhist_plan_create(harness->context, desc, &plan)) &&
                       library_ok(vkhist_binding_create(plan, &buffers, binding));
    vkhist_plan_destroy(plan);
    return bound;
}
