/* The one way in which the benchmarks take times: see the method in docs/benchmarks.md.
 * Whatever returns a bool reports its own failure. */
#pragma once

#include "harness/harness.h"

/* In microseconds. The spread is (slowest - fastest) / median. A median of 0 is no time. */
struct timing {
    double median, spread;
};

typedef bool workload_step(const struct harness *harness, void *data);

/* Something to time. It has either `record` or `time`; the other functions may be NULL. */
struct workload {
    const char *name;
    void *data; /* for the functions */
    /* Records the commands, which are timed by timestamp queries. */
    workload_step *record;
    /* Records what follows the timed commands in the same submission. */
    workload_step *read_back;
    /* Runs once, and times itself: by the clock, or through another API. */
    bool (*time)(const struct harness *harness, void *data, double *microseconds);
    /* Whether the run's result is right. */
    workload_step *check;
    struct timing timing; /* set by time_in_turn */
};

/* A GPU drops its clocks while the host makes an input or checks a result. Steady work raises them again. */
struct warm_up {
    double seconds;
    uint32_t recordings; /* in a submission */
};

#define WARM_UP_SECONDS 0.3

struct rounds {
    uint32_t untimed, timed;
    struct warm_up before_each_run; /* with the first workload; none if it is zero */
};

/* Does nothing on a software driver. */
bool keep_busy(const struct harness *harness, const struct workload *workload, struct warm_up warm_up);

/* One checked run. */
bool time_once(const struct harness *harness, const struct workload *workload, double *microseconds);

/* In each round, each workload runs once, so that a drift in the device's speed affects all of them alike. */
bool time_in_turn(const struct harness *harness, struct rounds rounds, struct workload *workloads,
                  size_t count);
