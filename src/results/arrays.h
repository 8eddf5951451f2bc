/* The caller's result arrays: checking them, and adding to them. */
#pragma once

#include "desc/problem.h"

/* Also sets to NULL the arrays that the problem does not fill. `name` is what the caller calls the struct. */
vkhist_status vkhist_results_check(const struct problem *problem, vkhist_arrays *arrays, const char *name);

/* Zeroed arrays for all the problem's results. Destroy them whether or not this succeeds. */
vkhist_status vkhist_results_create(const struct problem *problem, vkhist_arrays *arrays);
void vkhist_results_destroy(vkhist_arrays *arrays);

/* The same arrays, from one cell's results on. */
vkhist_arrays vkhist_results_from(const struct problem *problem, const vkhist_arrays *arrays, uint64_t cell);

/* Readies the arrays to be added to. Call it once nothing can fail any more. */
void vkhist_results_begin(const struct problem *problem, const vkhist_arrays *arrays);

void vkhist_results_merge(const struct problem *problem, const vkhist_arrays *total,
                          const vkhist_arrays *part);

/* As a device lays them out. The counts have 64 bits if the problem has VKHIST_COUNTS_64, and else 32. */
struct device_results {
    const void *counts;
    uint32_t stride;
    const vkhist_stats *stats;
    const vkhist_sums *sums;
};

static inline uint64_t device_count(const struct problem *problem, const struct device_results *results,
                                    size_t histogram, size_t counter)
{
    const size_t index = histogram * results->stride + counter;
    return problem->flags & VKHIST_COUNTS_64 ? ((const uint64_t *)results->counts)[index]
                                             : ((const uint32_t *)results->counts)[index];
}

void vkhist_results_add(const struct problem *problem, const struct device_results *results,
                        const vkhist_arrays *arrays);

/* Each is NULL for an outside counter that the caller does not want. */
static inline uint64_t *count_at(const struct problem *problem, const vkhist_arrays *arrays, size_t histogram,
                                 uint32_t counter)
{
    if (counter < problem->bins)
        return &arrays->counts[histogram * problem->bins + counter];
    if (!arrays->outside)
        return NULL;
    vkhist_outside *outside = &arrays->outside[histogram];
    counter -= problem->bins;
    return counter == COUNTER_BELOW   ? &outside->below
           : counter == COUNTER_ABOVE ? &outside->above
                                      : &outside->nan;
}

vkhist_sums *vkhist_sums_at(const struct problem *problem, const vkhist_arrays *arrays, size_t histogram,
                            uint32_t counter);

void vkhist_sums_add(vkhist_sums *total, const vkhist_sums *part, struct type weights);
