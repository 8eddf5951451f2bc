/* A thread pool for parallel loops. Its threads start when a loop first needs them. */
#pragma once

#include "base/atomic.h"
#include "base/lock.h"
#include "base/threads.h"

#define MAX_THREADS 64

struct loop {
    /* No two threads have the same `worker` at once. The caller's is 0. */
    void (*run)(void *data, uint32_t worker, uint32_t task);
    void *data;
    uint32_t tasks; /* under 2^30 */
    uint32_t workers;
    void (*finish)(void *data, uint32_t worker); /* optional: each worker calls it after its last task */
};

/* Zeroed, but for `size`, it is ready. */
struct pool {
    uint32_t size; /* the most workers, the caller among them */
    atomic gate;   /* held for a loop */
    long process;  /* that the rest belongs to; 0 before the first loop */
    struct thread threads[MAX_THREADS - 1];
    uint32_t started;
    lock sleep_lock;
    condition wake;
    struct loop loop;
    atomic serial; /* odd while the loop is open */
    atomic sleepers, to_wake, visitors, next_worker, next_task, is_ending;
};

/* Runs every task, and returns how many workers took part. The caller does them all if no other thread comes:
 * because none could start, or the pool has another caller's loop. */
uint32_t vkhist_pool_run(struct pool *pool, struct loop loop);

void vkhist_pool_destroy(struct pool *pool);
