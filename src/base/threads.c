#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#endif
#include "base/threads.h"

#ifdef _WIN32
#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *thread)
{
    ((struct thread *)thread)->run(((struct thread *)thread)->data);
    return 0;
}

bool vkhist_thread_start(struct thread *thread)
{
    thread->handle = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != 0;
}

void vkhist_thread_join(struct thread *thread)
{
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

void vkhist_thread_yield(void)
{
    SwitchToThread();
}

void vkhist_thread_sleep(void)
{
    Sleep(1);
}

uint32_t vkhist_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

long vkhist_process_id(void)
{
    return (long)GetCurrentProcessId();
}

double vkhist_nanoseconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return 1e9 * (double)ticks.QuadPart / (double)rate.QuadPart;
}

#else
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

/* Drivers compile on it. macOS would give 512 KiB, and musl 128. */
#define STACK_SIZE (8 << 20)

static void *enter(void *thread)
{
    ((struct thread *)thread)->run(((struct thread *)thread)->data);
    return NULL;
}

/* A fault in the caller's memory must still reach the app's handler. */
bool vkhist_thread_start(struct thread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void vkhist_thread_join(struct thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void vkhist_thread_yield(void)
{
    sched_yield();
}

void vkhist_thread_sleep(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

uint32_t vkhist_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online < 1 ? 1 : (uint32_t)online;
}

long vkhist_process_id(void)
{
    return getpid();
}

double vkhist_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}
#endif
