#include "base/lock.h"

#ifdef _WIN32
#include <windows.h>

_Static_assert(sizeof(lock) == sizeof(SRWLOCK) && sizeof(condition) == sizeof(CONDITION_VARIABLE),
               "lock.h stands in for them");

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

void vkhist_condition_wait(condition *variable, lock *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)variable, (SRWLOCK *)mutex, INFINITE, 0);
}

void vkhist_condition_signal(condition *variable)
{
    WakeConditionVariable((CONDITION_VARIABLE *)variable);
}

void vkhist_condition_destroy(condition *variable)
{
    (void)variable;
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

void vkhist_condition_wait(condition *variable, lock *mutex)
{
    pthread_cond_wait(variable, mutex);
}

void vkhist_condition_signal(condition *variable)
{
    pthread_cond_signal(variable);
}

void vkhist_condition_destroy(condition *variable)
{
    pthread_cond_destroy(variable);
}
#endif
