/* A mutex and a condition variable. C11's <threads.h> is missing on macOS. */
#pragma once

#ifdef _WIN32
/* An SRWLOCK and a CONDITION_VARIABLE, without <windows.h> and its thousands of macros. */
typedef struct {
    void *state;
} lock, condition;
#define LOCK_INITIALIZER ((lock){0})
#define CONDITION_INITIALIZER ((condition){0})
#else
#include <pthread.h>
typedef pthread_mutex_t lock;
typedef pthread_cond_t condition;
#define LOCK_INITIALIZER ((lock)PTHREAD_MUTEX_INITIALIZER)
#define CONDITION_INITIALIZER ((condition)PTHREAD_COND_INITIALIZER)
#endif

void vkhist_lock_take(lock *mutex);
void vkhist_lock_release(lock *mutex);
void vkhist_lock_destroy(lock *mutex);

void vkhist_condition_wait(condition *variable, lock *mutex);
void vkhist_condition_signal(condition *variable);
void vkhist_condition_destroy(condition *variable);
