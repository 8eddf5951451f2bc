/* A mutex. C11's <threads.h> is missing on macOS. */
#ifndef VKHIST_BASE_LOCK_H
#define VKHIST_BASE_LOCK_H

#ifdef _WIN32
#include <windows.h>
typedef SRWLOCK lock;
#define LOCK_INITIALIZER ((lock)SRWLOCK_INIT)
#define lock_take AcquireSRWLockExclusive
#define lock_release ReleaseSRWLockExclusive
#define lock_destroy(unused) ((void)(unused))
#else
#include <pthread.h>
typedef pthread_mutex_t lock;
#define LOCK_INITIALIZER ((lock)PTHREAD_MUTEX_INITIALIZER)
#define lock_take pthread_mutex_lock
#define lock_release pthread_mutex_unlock
#define lock_destroy pthread_mutex_destroy
#endif

#endif
