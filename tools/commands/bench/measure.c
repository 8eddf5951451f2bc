#include "commands/bench/measure.h"

#include "commands/bench/expected.h"
#include "common/report.h"
#include "common/results.h"

#include <stdlib.h>
#include <string.h>

/* Enough for the results of the largest work. */
#define RESULTS_SIZE (36 << 20)

bool bench_open(struct bench *bench, uint64_t samples_size)
{
    struct harness *harness = &bench->harness;
    bench->host_samples = malloc((size_t)samples_size);
    if (!bench->host_samples)
        return FAILED("--size: out of host memory");
    return harness_buffer_create(harness, &bench->upload, samples_size, true) &&
           harness_buffer_create(harness, &bench->samples, samples_size, false) &&
           harness_buffer_create(harness, &bench->counts, RESULTS_SIZE, false) &&
           harness_buffer_create(harness, &bench->readback, RESULTS_SIZE, true) &&
           floor_create(&bench->floor, harness, &bench->samples);
}

void bench_close(struct bench *bench)
{
    floor_destroy(&bench->floor);
    harness_buffer_destroy(&bench->harness, &bench->upload);
    harness_buffer_destroy(&bench->harness, &bench->samples);
    harness_buffer_destroy(&bench->harness, &bench->counts);
    harness_buffer_destroy(&bench->harness, &bench->readback);
    harness_close(&bench->harness);
    free(bench->host_samples);
    results_free(&bench->expected);
}

static bool time_rounds(const struct bench *bench, struct workload *workloads, size_t count)
{
    return time_in_turn(&bench->harness, (struct rounds){.untimed = 1, .timed = bench->runs}, workloads,
                        count);
}

static bool upload(const struct bench *bench, uint64_t size, double *microseconds)
{
    const struct harness *harness = &bench->harness;
    if (!harness_begin(harness) || !harness_timer_start(harness))
        return false;
    harness_copy(harness, &bench->upload, &bench->samples, size);
    harness_timer_stop(harness);
    return harness_run(harness) && harness_timer_read(harness, microseconds);
}

/* ---- A row whose input is on the device ---- */

/* vkhist_record, with one strategy. */
struct recording {
    const struct bench *bench;
    vkhist_info info;
    vkhist_binding *binding;
};

static bool record_count(const struct harness *harness, void *data)
{
    const struct recording *recording = data;
    return library_ok(vkhist_record(recording->binding, harness->cmd, 0));
}

static bool read_counts_back(const struct harness *harness, void *data)
{
    const struct recording *recording = data;
    harness_barrier(harness);
    harness_copy(harness, &recording->bench->counts, &recording->bench->readback,
                 recording->info.device_counts_size);
    return true;
}

static bool check_counts(const struct harness *harness, void *data)
{
    (void)harness;
    const struct recording *recording = data;
    return is_expected(&recording->bench->expected, &recording->info, recording->bench->readback.mapped);
}

/* Leaves out a strategy that cannot count the description. */
static bool add_strategy(const struct bench *bench, vkhist_desc desc, vkhist_strategy strategy,
                         struct recording *recordings, struct row_times *times)
{
    struct recording *recording = &recordings[times->strategies];
    vkhist_info *info = &recording->info;
    *recording = (struct recording){.bench = bench, .info.struct_size = sizeof *info};
    desc.strategy = strategy;
    if (vkhist_get_info(bench->harness.context, &desc, info).code == VKHIST_UNSUPPORTED)
        return true;
    times->ours[times->strategies++] = (struct strategy_timing){.asked = strategy, .chosen = info->strategy};
    const vkhist_buffers *buffers =
        VKHIST_BUFFERS(.samples = harness_whole(&bench->samples), .counts = harness_whole(&bench->counts),
                       .weights = {desc.weights ? bench->samples.handle : VK_NULL_HANDLE, info->samples_size,
                                   info->weights_size});
    return library_ok(plan_and_bind(bench->harness.context, &desc, buffers, &recording->binding));
}

/* A peer that fails does not end the benchmark: its row gives the reason in place of a time. */
struct peer_run {
    const struct bench *bench;
    const struct row *row;
    const char *failure;
};

static const char *prepare_peer(const struct peer *peer, const struct row *row)
{
    const vkhist_desc *desc = &row->desc;
    if (row->work->feature == STATS || row->work->feature == WEIGHTED)
        return "not compared";
    return peer->prepare(&(struct peer_work){
        .sample_size = vkhist_type_size(desc->type),
        .is_float = type_is_float(desc->type),
        .channels = desc->channels,
        .bins = desc->bins,
        .range = (uint32_t)desc->hi,
        .edges = desc->edges,
        .pixels = desc->width,
        .images = desc->images,
    });
}

static bool time_peer(const struct harness *harness, void *data, double *microseconds)
{
    (void)harness;
    struct peer_run *run = data;
    void *counts = run->bench->readback.mapped;
    if (!run->failure)
        run->failure = run->bench->peer->run(microseconds, counts);
    if (!run->failure && !peer_is_expected(&run->bench->expected, run->row, counts))
        run->failure = "wrong counts";
    return true;
}

/* In turn: the floor, each strategy, and the peer. */
static bool time_recordings(struct bench *bench, const struct row *row, struct recording *recordings,
                            struct row_times *times)
{
    struct peer_run peer = {bench, row, bench->peer ? prepare_peer(bench->peer, row) : NULL};
    struct workload workloads[MAX_NAMES + 2] = {floor_workload(&bench->floor)};
    size_t count = 1;
    for (size_t i = 0; i < times->strategies; i++)
        workloads[count++] = (struct workload){.name = row->name,
                                               .data = &recordings[i],
                                               .record = record_count,
                                               .read_back = read_counts_back,
                                               .check = check_counts};
    if (bench->peer)
        workloads[count++] = (struct workload){.data = &peer, .time = time_peer};
    if (!floor_prepare(&bench->floor, row->size) || !time_rounds(bench, workloads, count))
        return false;
    times->floor = workloads[0].timing;
    for (size_t i = 0; i < times->strategies; i++)
        times->ours[i].timing = workloads[1 + i].timing;
    times->peer_failure = peer.failure;
    if (bench->peer && !peer.failure)
        times->peer = workloads[count - 1].timing;
    return true;
}

static bool measure_recorded(struct bench *bench, const struct row *row, struct row_times *times)
{
    memcpy(bench->upload.mapped, bench->host_samples, (size_t)row->size);
    struct recording recordings[MAX_NAMES];
    bool measured = add_strategy(bench, row->desc, row->desc.strategy, recordings, times);
    for (vkhist_strategy strategy = 0; measured && strategy < MAX_NAMES; strategy++) {
        if (bench->also[strategy] && strategy != row->desc.strategy && row->work->feature != STATS)
            measured = add_strategy(bench, row->desc, strategy, recordings, times);
    }
    double upload_time = 0;
    measured =
        measured && upload(bench, row->size, &upload_time) && time_recordings(bench, row, recordings, times);
    for (size_t i = 0; i < times->strategies; i++)
        vkhist_binding_destroy(recordings[i].binding);
    return measured;
}

/* ---- A row of the blocking call ---- */

struct host_run {
    const struct bench *bench;
    const struct row *row;
    vkhist_arrays arrays;
    void *copy;
};

static bool time_memcpy(const struct harness *harness, void *data, double *microseconds)
{
    (void)harness;
    const struct host_run *run = data;
    /* Through a volatile pointer, or the compiler would drop a copy that nobody reads. */
    void *(*volatile plain_memcpy)(void *, const void *, size_t) = memcpy;
    const double start = seconds_now();
    plain_memcpy(run->copy, run->arrays.samples, run->arrays.samples_size);
    *microseconds = (seconds_now() - start) * 1e6;
    return true;
}

static bool time_blocking_call(const struct harness *harness, void *data, double *microseconds)
{
    const struct host_run *run = data;
    const double start = seconds_now();
    const vkhist_status status = vkhist_count(harness->context, &run->row->desc, &run->arrays);
    *microseconds = (seconds_now() - start) * 1e6;
    return library_ok(status);
}

static bool check_blocking_call(const struct harness *harness, void *data)
{
    (void)harness;
    const struct host_run *run = data;
    return memcmp(run->arrays.counts, run->bench->expected.counts, run->arrays.counts_size) == 0;
}

static bool time_bus(const struct harness *harness, void *data, double *microseconds)
{
    (void)harness;
    const struct host_run *run = data;
    return upload(run->bench, run->row->size, microseconds);
}

static bool measure_blocking(struct bench *bench, const struct row *row, struct row_times *times)
{
    const size_t counts_size = sizeof(uint64_t) * row->desc.channels * row->desc.bins;
    struct host_run run = {
        .bench = bench,
        .row = row,
        .arrays = *VKHIST_ARRAYS(.samples = bench->host_samples, .samples_size = (size_t)row->size,
                                 .counts = malloc(counts_size), .counts_size = counts_size),
        .copy = malloc((size_t)row->size)};
    struct workload workloads[] = {
        {.data = &run, .time = time_memcpy},
        {.name = row->name, .data = &run, .time = time_blocking_call, .check = check_blocking_call},
        {.data = &run, .time = time_bus},
    };
    const bool measured = ((run.arrays.counts && run.copy) || FAILED("--size: out of host memory")) &&
                          time_rounds(bench, workloads, COUNT_OF(workloads));
    times->strategies = 1;
    times->peer = workloads[0].timing;
    times->ours[0] = (struct strategy_timing){.asked = row->desc.strategy, .timing = workloads[1].timing};
    times->floor = workloads[2].timing;
    free(run.copy);
    free(run.arrays.counts);
    return measured;
}

bool measure_row(struct bench *bench, const struct row *row, struct row_times *times)
{
    *times = (struct row_times){0};
    results_free(&bench->expected);
    return expected_make(row, bench->host_samples, &bench->expected) &&
           (row->work->feature == BLOCKING ? measure_blocking : measure_recorded)(bench, row, times);
}
