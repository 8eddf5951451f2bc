/* Times a tuning on made-up samples in device memory, and checks what it counts. */
#pragma once

#include "staging/staging.h"
#include "tune/patterns.h"

struct timer {
    struct staging *staging;
    struct buffer table;
    VkQueryPool queries;
    uint64_t tick_mask;
    double tick_seconds;
    struct buffer patterns; /* that the samples repeat */
    struct buffer samples;
    uint32_t words; /* of each spread there */
};

/* Close it whether or not it opened. */
vkhist_status vkhist_timer_open(struct timer *timer, struct staging *staging);
void vkhist_timer_close(struct timer *timer);

vkhist_status vkhist_trial_problem(struct trial trial, struct problem *problem, struct geometry *geometry);

/* Gives the least of several runs, for each spread. */
vkhist_status vkhist_timer_time(struct timer *timer, const struct tuning *tuning, struct trial trial,
                                double seconds[SPREADS]);
