/* What the system does for threads. The tests link their own vkhist_thread_start, which counts and can fail.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifndef _WIN32
#include <pthread.h>
#endif

struct thread {
    void (*run)(void *data);
    void *data;
#ifdef _WIN32
    uintptr_t handle;
#else
    pthread_t handle;
#endif
};

/* The thread has the default floating-point mode, if its starter has. It takes none of the app's signals. */
bool vkhist_thread_start(struct thread *thread);
void vkhist_thread_join(struct thread *thread);

/* For a loop that waits: lets any other thread have the core. */
void vkhist_thread_yield(void);

/* For about a millisecond. */
void vkhist_thread_sleep(void);

/* That this process may run on. */
uint32_t vkhist_processor_count(void);

/* Never 0. */
long vkhist_process_id(void);

/* By a monotonic clock. */
double vkhist_nanoseconds(void);
