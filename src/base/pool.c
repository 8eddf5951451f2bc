#include "base/pool.h"

#include "base/gate.h"
#include "base/numbers.h"

#include <stddef.h>

/* Nanoseconds that a thread looks out for the next loop before it sleeps. One call has several loops, up to
 * a chunk's time on the bus apart, and waking takes longer than a small loop. */
#define SPIN_TIME 250e3

static void run_tasks(struct pool *pool, uint32_t worker)
{
    const struct loop loop = pool->loop;
    for (long task = 0; (task = atomic_add(&pool->next_task, 1)) < (long)loop.tasks;)
        loop.run(loop.data, worker, (uint32_t)task);
    if (loop.finish)
        loop.finish(loop.data, worker);
}

/* The caller closes its loop, and then waits for the visitors to leave. So one that still finds the loop open
 * may use it. Returns whether the loop had room. */
static bool visit(struct pool *pool, long serial)
{
    atomic_add(&pool->visitors, 1);
    const long worker = atomic_get(&pool->serial) == serial ? atomic_add(&pool->next_worker, 1) : 0;
    const bool has_room = worker != 0 && worker < (long)pool->loop.workers;
    if (has_room)
        run_tasks(pool, (uint32_t)worker);
    atomic_add(&pool->visitors, -1);
    return has_room;
}

/* Each wake-up takes a system call, so those who have woken help. */
static void wake_others(struct pool *pool)
{
    while (atomic_add(&pool->to_wake, -1) > 0)
        vkhist_condition_signal(&pool->wake);
}

static void sleep_past(struct pool *pool, long serial)
{
    vkhist_lock_take(&pool->sleep_lock);
    atomic_add(&pool->sleepers, 1);
    while (atomic_get(&pool->serial) == serial && !atomic_get(&pool->is_ending))
        vkhist_condition_wait(&pool->wake, &pool->sleep_lock);
    atomic_add(&pool->sleepers, -1);
    vkhist_lock_release(&pool->sleep_lock);
}

static void serve(void *data)
{
    struct pool *pool = data;
    double idle_since = vkhist_nanoseconds();
    for (long seen = 0; !atomic_get(&pool->is_ending);) {
        const long serial = atomic_get(&pool->serial);
        if (serial != seen) {
            seen = serial;
            if (serial & 1 && visit(pool, serial))
                idle_since = vkhist_nanoseconds();
        } else if (vkhist_nanoseconds() - idle_since < SPIN_TIME) {
            vkhist_thread_yield();
        } else {
            sleep_past(pool, seen);
            wake_others(pool);
            idle_since = vkhist_nanoseconds();
        }
    }
}

/* Until so many of the threads are awake. */
static void wake(struct pool *pool, uint32_t wanted)
{
    const long awake = (long)pool->started - atomic_get(&pool->sleepers);
    const long missing = (long)min_u32(wanted, pool->started) - awake;
    if (missing <= 0)
        return;
    /* A sleeper that has counted itself is waiting, once this lock is free. */
    vkhist_lock_take(&pool->sleep_lock);
    vkhist_lock_release(&pool->sleep_lock);
    atomic_set(&pool->to_wake, missing);
    wake_others(pool);
}

static void start(struct pool *pool, uint32_t wanted)
{
    for (; pool->started < wanted; pool->started++) {
        pool->threads[pool->started] = (struct thread){.run = serve, .data = pool};
        if (!vkhist_thread_start(&pool->threads[pool->started]))
            return;
    }
}

/* A forked child has none of its parent's threads, and their lock may be held for ever. */
static void adopt(struct pool *pool)
{
    const long process = vkhist_process_id();
    if (pool->process == process)
        return;
    pool->process = process;
    pool->started = 0;
    pool->sleep_lock = LOCK_INITIALIZER;
    pool->wake = CONDITION_INITIALIZER;
    atomic_set(&pool->serial, 0);
    atomic_set(&pool->sleepers, 0);
    atomic_set(&pool->visitors, 0);
}

uint32_t vkhist_pool_run(struct pool *pool, struct loop loop)
{
    loop.workers = min_u32(loop.workers, min_u32(loop.tasks, pool->size));
    if (loop.workers <= 1 || gate_try(&pool->gate) == GATE_BUSY) {
        for (uint32_t task = 0; task < loop.tasks; task++)
            loop.run(loop.data, 0, task);
        if (loop.finish)
            loop.finish(loop.data, 0);
        return 1;
    }
    adopt(pool);
    pool->loop = loop;
    atomic_set(&pool->next_task, 0);
    atomic_set(&pool->next_worker, 1);
    atomic_add(&pool->serial, 1);
    wake(pool, loop.workers - 1);
    start(pool, loop.workers - 1);
    run_tasks(pool, 0);
    atomic_add(&pool->serial, 1);
    while (atomic_get(&pool->visitors) != 0)
        vkhist_thread_yield();
    const uint32_t workers = min_u32((uint32_t)atomic_get(&pool->next_worker), loop.workers);
    gate_release(&pool->gate);
    return workers;
}

void vkhist_pool_destroy(struct pool *pool)
{
    adopt(pool);
    atomic_set(&pool->is_ending, 1);
    wake(pool, pool->started);
    for (uint32_t i = 0; i < pool->started; i++)
        vkhist_thread_join(&pool->threads[i]);
    vkhist_condition_destroy(&pool->wake);
    vkhist_lock_destroy(&pool->sleep_lock);
}
