#include "harness/timing.h"

#include "common/report.h"

#include <stdlib.h>

bool keep_busy(const struct harness *harness, const struct workload *workload, struct warm_up warm_up)
{
    const double end = seconds_now() + (harness->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : warm_up.seconds);
    bool good = true;
    while (good && seconds_now() < end) {
        good = harness_begin(harness);
        for (uint32_t i = 0; good && i < warm_up.recordings; i++) {
            good = workload->record(harness, workload->data);
            harness_barrier(harness);
        }
        good = good && harness_run(harness);
    }
    return good;
}

/* Records the commands twice and times the second, so that no workload pays for waking the GPU. */
static bool time_on_device(const struct harness *harness, const struct workload *workload,
                           double *microseconds)
{
    if (!harness_begin(harness) || !workload->record(harness, workload->data) ||
        !harness_timer_start(harness) || !workload->record(harness, workload->data))
        return false;
    harness_timer_stop(harness);
    return (!workload->read_back || workload->read_back(harness, workload->data)) && harness_run(harness) &&
           harness_timer_read(harness, microseconds);
}

bool time_once(const struct harness *harness, const struct workload *workload, double *microseconds)
{
    const bool ran = workload->record ? time_on_device(harness, workload, microseconds)
                                      : workload->time(harness, workload->data, microseconds);
    return ran && (!workload->check || workload->check(harness, workload->data) ||
                   FAILED("%s: the result differs from the CPU's", workload->name));
}

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static struct timing timing_of(double *times, uint32_t runs)
{
    qsort(times, runs, sizeof *times, by_time);
    double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    return (struct timing){median, median > 0 ? (times[runs - 1] - times[0]) / median : 0};
}

bool time_in_turn(const struct harness *harness, struct rounds rounds, struct workload *workloads,
                  size_t count)
{
    const size_t runs = (size_t)rounds.untimed + rounds.timed;
    double *times = calloc(count * runs, sizeof *times);
    bool good = times || FAILED("out of memory");
    for (size_t run = 0; good && run < runs; run++) {
        for (size_t i = 0; good && i < count; i++)
            good = keep_busy(harness, workloads, rounds.before_each_run) &&
                   time_once(harness, &workloads[i], &times[i * runs + run]);
    }
    for (size_t i = 0; good && i < count; i++)
        workloads[i].timing = timing_of(times + i * runs + rounds.untimed, rounds.timed);
    free(times);
    return good;
}
