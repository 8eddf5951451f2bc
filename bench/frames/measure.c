/* Times a frame's workloads, and prints their rows. */
#include "frames.h"

#define RUNS 15
#define BUSY_RECORDINGS 32
#define REWARM_SECONDS 0.01

bool measure(const struct harness *harness, struct workload *workloads, size_t count)
{
    struct rounds rounds = {.timed = harness->facts.kind == VKHIST_DEVICE_SOFTWARE ? 1 : RUNS};
    if (!workloads->record)
        return time_in_turn(harness, rounds, workloads, count);
    /* Checking a frame leaves the GPU idle for long enough to drop its clocks. */
    const bool is_checked = workloads[count - 1].check;
    if (is_checked)
        rounds.before_each_run = (struct warm_up){REWARM_SECONDS, BUSY_RECORDINGS};
    const struct warm_up first = {is_checked ? WARM_UP_SECONDS : REWARM_SECONDS, BUSY_RECORDINGS};
    return keep_busy(harness, workloads, first) && time_in_turn(harness, rounds, workloads, count);
}

void print_rows(const struct frames *frames, const char *work, const struct workload *workloads, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%s,%s,%s,%.2f,%.3f\n", work, content_names[frames->content], workloads[i].name,
               workloads[i].timing.median, workloads[i].timing.spread);
    fflush(stdout);
}
