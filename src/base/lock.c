#include "base/lock.h"

#ifdef _WIN32
#include <windows.h>

_Static_assert(sizeof(lock) == sizeof(SRWLOCK), "lock.h stands in for it");

void vkhist_lock_take(lock *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void vkhist_lock_release(lock *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void vkhist_lock_destroy(lock *mutex)
{
    (void)mutex;
}

#else

void vkhist_lock_take(lock *mutex)
{
    pthread_mutex_lock(mutex);
}

void vkhist_lock_release(lock *mutex)
{
    pthread_mutex_unlock(mutex);
}

void vkhist_lock_destroy(lock *mutex)
{
    pthread_mutex_destroy(mutex);
}
#endif
