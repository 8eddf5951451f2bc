/* PyTorch, as a peer for `vkhist bench --peer`: passes each call on to torch_peer.py, through two pipes. */
#include "commands/bench/peer.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const lost = "torch_peer.py has stopped";

static struct {
    pid_t child;
    FILE *to, *from;
    const void *samples;
    size_t results_size;
} state;

static const char *open_peer(const uint8_t uuid[16], void *samples, size_t size)
{
    (void)size;
    int down[2];
    int up[2];
    if (pipe(down) != 0 || pipe(up) != 0 || (state.child = fork()) < 0)
        return "could not start python3";
    if (state.child == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        execlp("python3", "python3", SCRIPT, (char *)NULL);
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    signal(SIGPIPE, SIG_IGN);
    state.to = fdopen(down[1], "wb");
    state.from = fdopen(up[0], "rb");
    state.samples = samples;
    bool started = state.to && state.from && fwrite(uuid, 16, 1, state.to) == 1 && fflush(state.to) == 0 &&
                   fgetc(state.from) != EOF;
    return started ? NULL : lost;
}

static const char *prepare(const struct peer_work *work)
{
    if (work->edges || work->images > 1 || !(work->is_float || work->is_weighted))
        return "not compared";
    const size_t size = (size_t)work->pixels * (work->is_weighted ? 2 : 1) * work->sample_size;
    state.results_size = work->bins * sizeof(uint32_t);
    fprintf(state.to, "%s %" PRIu32 " %" PRIu32 " %zu\n", work->is_weighted ? "bincount" : "histc",
            work->bins, work->range, size);
    return fwrite(state.samples, size, 1, state.to) == 1 ? NULL : lost;
}

static const char *run(double *microseconds, void *results)
{
    bool ran = fputs("run\n", state.to) != EOF && fflush(state.to) == 0 &&
               fread(microseconds, sizeof *microseconds, 1, state.from) == 1 &&
               fread(results, state.results_size, 1, state.from) == 1;
    return ran ? NULL : lost;
}

static void close_peer(void)
{
    fclose(state.to);
    fclose(state.from);
    waitpid(state.child, NULL, 0);
}

const struct peer vkhist_bench_peer = {"PyTorch", open_peer, prepare, run, close_peer};
