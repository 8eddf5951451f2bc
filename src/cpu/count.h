/* The CPU backend's histogram. It gives the same bits on any number of threads. */
#pragma once

#include "base/pool.h"
#include "desc/cache.h"
#include "desc/geometry.h"

/* A context's. Any number of threads may use it at once. */
struct cpu {
    struct pool pool;
    struct cache recipes;
    bool keeps_nothing; /* since the app has an allocator of its own for whatever outlives a call */
};

/* `arrays` has been checked against the problem, whose ranges are not automatic. */
vkhist_status vkhist_cpu_count(struct cpu *cpu, const struct problem *problem,
                               const struct geometry *geometry, const vkhist_arrays *arrays);
