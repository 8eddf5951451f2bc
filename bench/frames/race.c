/* Timing, and the buffers that every work needs. */
#include "frames.h"

#include "report.h"

#include <string.h>

#define MAX_RUNNERS 8
#define BUSY_RECORDINGS 32
#define WARM_UP_SECONDS 0.3
#define REWARM_SECONDS 0.01
#define RECORDINGS_A_RUN 100

/* A GPU drops its clocks while the host checks a result, and needs steady work to raise them again. */
static bool warm_up(const struct rig *rig, const struct runner *runner, double seconds)
{
    const double end = seconds_now() + (rig->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : seconds);
    bool good = true;
    while (good && seconds_now() < end) {
        good = rig_begin(rig);
        for (int i = 0; good && i < BUSY_RECORDINGS; i++) {
            good = runner->record(rig, runner->subject);
            rig_barrier(rig);
        }
        good = good && rig_run(rig);
    }
    return good;
}

/* Runs twice and times the second, so that no runner pays for waking the GPU. */
static bool time_once(const struct rig *rig, const struct runner *runner, double *microseconds)
{
    if (!rig_begin(rig) || !runner->record(rig, runner->subject))
        return false;
    rig_timer_start(rig);
    if (!runner->record(rig, runner->subject))
        return false;
    rig_timer_stop(rig);
    return rig_run(rig) && rig_timer_read(rig, microseconds) &&
           (!runner->check || runner->check(rig, runner->subject) ||
            FAILED("%s: the result differs from the CPU's", runner->name));
}

bool race(const struct rig *rig, struct runner *runners, size_t count)
{
    const uint32_t runs = rig->facts.kind == VKHIST_DEVICE_SOFTWARE ? 1 : RUNS;
    double times[MAX_RUNNERS][RUNS];
    if (!warm_up(rig, runners, runners[count - 1].check ? WARM_UP_SECONDS : REWARM_SECONDS))
        return false;
    for (uint32_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < count; i++) {
            if ((runners[count - 1].check && !warm_up(rig, runners, REWARM_SECONDS)) ||
                !time_once(rig, &runners[i], &times[i][run]))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        runners[i].timing = timing_of(times[i], runs);
    return true;
}

bool time_recording(const struct rig *rig, const struct runner *runner, struct timing *timing)
{
    double times[RUNS];
    bool good = true;
    for (int run = 0; good && run < RUNS; run++) {
        good = rig_begin(rig);
        const double start = seconds_now();
        for (int i = 0; good && i < RECORDINGS_A_RUN; i++) {
            good = runner->record(rig, runner->subject);
            rig_barrier(rig);
        }
        times[run] = (seconds_now() - start) * 1e6 / RECORDINGS_A_RUN;
        good = good && VULKAN_OK(vkEndCommandBuffer, rig->cmd);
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

static bool copy_now(const struct rig *rig, const struct rig_buffer *from, const struct rig_buffer *to,
                     size_t size)
{
    if (!rig_begin(rig))
        return false;
    rig_copy(rig, from, to, size);
    return rig_run(rig);
}

bool upload(const struct rig *rig, const void *from, const struct rig_buffer *to)
{
    struct rig_buffer mapped;
    bool copied = rig_buffer_create(rig, &mapped, to->size, true);
    if (copied)
        memcpy(mapped.mapped, from, (size_t)to->size);
    copied = copied && copy_now(rig, &mapped, to, (size_t)to->size);
    rig_buffer_destroy(rig, &mapped);
    return copied;
}

bool download(const struct rig *rig, const struct rig_buffer *from, void *to, size_t size)
{
    struct rig_buffer mapped;
    const bool copied = rig_buffer_create(rig, &mapped, size, true) && copy_now(rig, from, &mapped, size);
    if (copied)
        memcpy(to, mapped.mapped, size);
    rig_buffer_destroy(rig, &mapped);
    return copied;
}

bool bind_plan(const struct rig *rig, const vkhist_desc *desc, vkhist_buffers buffers,
               struct rig_buffer *counts, vkhist_binding **binding)
{
    vkhist_info info = {.struct_size = sizeof info};
    vkhist_plan *plan = NULL;
    if (!library_ok(vkhist_get_info(rig->context, desc, &info)) ||
        !rig_buffer_create(rig, counts, info.device_counts_size, false))
        return false;
    buffers.counts = (VkDescriptorBufferInfo){counts->handle, 0, counts->size};
    const bool bound = library_ok(vkhist_plan_create(rig->context, desc, &plan)) &&
                       library_ok(vkhist_binding_create(plan, &buffers, binding));
    vkhist_plan_destroy(plan);
    return bound;
}
