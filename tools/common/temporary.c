#include "common/temporary.h"

#include "common/report.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_NAMED 2

/* A mask would hold a signal for one thread only, and a Vulkan driver has others. */
static atomic_int holds, held_signal;
static _Atomic(const char *) named[MAX_NAMED];

static void on_signal(int number)
{
    if (holds != 0) {
        held_signal = number;
        return;
    }
    for (size_t i = 0; i < MAX_NAMED; i++) {
        if (named[i])
            unlink(named[i]);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void signals_hold(void)
{
    static const int ending[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,   SIGALRM, SIGUSR1,
                                 SIGUSR2, SIGXCPU, SIGPROF, SIGVTALRM, SIGABRT};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    holds++;
    for (size_t i = 0; i < COUNT_OF(ending); i++) {
        struct sigaction before;
        if (sigaction(ending[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(ending[i], &action, NULL);
    }
    /* A write past the limit on a file's size then fails, and can be reported. */
    signal(SIGXFSZ, SIG_IGN);
}

void signals_release(void)
{
    if (--holds == 0 && held_signal != 0)
        on_signal(held_signal);
}

FILE *temporary_named(const char *folder, char path[PATH_MAX])
{
    signals_hold();
    errno = ENAMETOOLONG;
    const int descriptor =
        snprintf(path, PATH_MAX, "%s/.vkhist-XXXXXX", folder) < PATH_MAX ? mkstemp(path) : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (file)
        named[named[0] != NULL] = path;
    else if (descriptor >= 0)
        unlink(path);
    if (!file)
        path[0] = 0;
    signals_release();
    return file;
}

void temporary_forget(char path[PATH_MAX])
{
    for (size_t i = 0; i < MAX_NAMED; i++) {
        if (named[i] == path)
            named[i] = NULL;
    }
    path[0] = 0;
}

FILE *temporary_unnamed(void)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    FILE *file = temporary_named(folder && *folder ? folder : P_tmpdir, path);
    if (file)
        unlink(path);
    temporary_forget(path);
    return file;
}

bool temporary_copy(FILE *from, FILE *to)
{
    char bytes[1 << 16];
    if (fseek(from, 0, SEEK_SET) != 0)
        return false;
    for (size_t size = 0; (size = fread(bytes, 1, sizeof bytes, from)) != 0;)
        fwrite(bytes, 1, size, to);
    return !ferror(from);
}
