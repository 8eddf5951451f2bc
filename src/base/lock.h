/* A mutex. C11's <threads.h> is missing on macOS. */
#pragma once

#ifdef _WIN32
/* An SRWLOCK, without <windows.h> and its thousands of macros. */
typedef struct {
    void *state;
} lock;
#define LOCK_INITIALIZER ((lock){0})
#else
#include <pthread.h>
typedef pthread_mutex_t lock;
#define LOCK_INITIALIZER ((lock)PTHREAD_MUTEX_INITIALIZER)
#endif

void vkhist_lock_take(lock *mutex);
void vkhist_lock_release(lock *mutex);
void vkhist_lock_destroy(lock *mutex);
