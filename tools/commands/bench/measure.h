/* Times one row of the benchmark, and checks every timed result. */
#ifndef TOOLS_COMMANDS_BENCH_MEASURE_H
#define TOOLS_COMMANDS_BENCH_MEASURE_H

#include "commands/bench/expected.h"
#include "commands/bench/floor.h"
#include "commands/bench/peer.h"
#include "harness/timing.h"

struct bench {
    struct harness harness;
    struct read_floor floor;
    const struct peer *peer; /* may be NULL */
    uint32_t runs;
    const bool *also; /* by strategy: whether to time it beside each cell's own */
    void *host_samples;
    struct harness_buffer upload, samples, counts, readback;
    vkhist_arrays expected;
};

struct strategy_timing {
    vkhist_strategy asked, chosen;
    struct timing timing;
};

struct gpu_row {
    struct strategy_timing ours[MAX_NAMES]; /* the cell's own strategy, and then those of --also */
    size_t strategies;
    struct timing floor, peer;
    const char *peer_failure; /* why the peer has no time, or NULL */
};

struct host_row {
    struct timing ours, memcpy, bus;
};

/* Each reports its own failure. Open its harness first. Close the bench whether or not it opened. */
bool bench_open(struct bench *bench, uint64_t samples_size);
void bench_close(struct bench *bench);

bool measure_gpu(struct bench *bench, const struct cell *cell, struct gpu_row *row);
bool measure_host(struct bench *bench, const struct cell *cell, struct host_row *row);

#endif
