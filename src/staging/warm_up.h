/* Readies the device for a problem on a thread of its own, while the CPU takes the calls. */
#pragma once

#include "staging/staging.h"

struct warm_up {
    struct staging *staging;
    lock start_lock;
    struct thread thread;
    bool needs_joining;
    atomic is_running;
    struct problem problem; /* its edges may be gone */
    struct geometry geometry;
};

/* Whether the device has all the problem's pipelines. */
bool vkhist_is_warm(struct device *device, const struct problem *problem, const struct geometry *geometry);

/* Does nothing if the thread is at work already, or cannot start. */
void vkhist_warm_up_start(struct warm_up *job, const struct problem *problem,
                          const struct geometry *geometry);

/* Waits until no thread is at work. */
void vkhist_warm_up_join(struct warm_up *job);
