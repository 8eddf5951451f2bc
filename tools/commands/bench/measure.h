/* Times one row of the benchmark, and checks every timed result. */
#pragma once

#include "commands/bench/floor.h"
#include "commands/bench/peer.h"
#include "commands/bench/works.h"
#include "harness/timing.h"

struct bench {
    struct harness harness;
    struct read_floor floor;
    const struct peer *peer; /* may be NULL */
    uint32_t runs;
    const bool *also; /* by strategy: whether to time it beside each row's own */
    void *host_samples;
    struct harness_buffer upload, samples, counts, readback;
    vkhist_arrays expected;
};

struct strategy_timing {
    vkhist_strategy asked, chosen;
    struct timing timing;
};

/* For the blocking call, the floor is a copy over the bus, and the peer is memcpy. */
struct row_times {
    struct strategy_timing ours[MAX_NAMES]; /* the row's own strategy, and then those of --also */
    size_t strategies;
    struct timing floor, peer;
    const char *peer_failure; /* why the peer has no time, or NULL */
};

/* Each reports its own failure. Open its harness first. Close the bench whether or not it opened. */
bool bench_open(struct bench *bench, uint64_t samples_size);
void bench_close(struct bench *bench);

bool measure_row(struct bench *bench, const struct row *row, struct row_times *times);
