#include "commands/bench/measure.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

/* Room for the results of the largest work. */
#define RESULTS_SIZE (20 << 20)

/* Run 0 warms up, and is left out of the timing. */
struct series {
    double times[1 + 1000];
};

bool bench_open(struct bench *bench, uint64_t samples_size)
{
    struct harness *harness = &bench->harness;
    if (harness->timestamp_bits == 0)
        return FAILED("%s has no timestamps to time with", harness->facts.name);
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
    expected_free(&bench->expected);
}

static struct timing summarize(struct series *series, uint32_t runs)
{
    return timing_of(series->times + 1, runs);
}

static bool make_input(struct bench *bench, const struct cell *cell)
{
    expected_free(&bench->expected);
    return expected_make(cell, bench->host_samples, &bench->expected);
}

static bool wrong_counts(const struct cell *cell)
{
    return FAILED("%s %s: vkhist's results differ from the CPU's", cell->work->name,
                  pattern_names[cell->pattern]);
}

static bool time_upload(const struct bench *bench, uint64_t size, double *microseconds)
{
    const struct harness *harness = &bench->harness;
    if (!harness_begin(harness))
        return false;
    harness_timer_start(harness);
    harness_copy(harness, &bench->upload, &bench->samples, size);
    harness_timer_stop(harness);
    return harness_run(harness) && harness_timer_read(harness, microseconds);
}

/* Counts twice and times the second, so that no contender pays for waking the GPU. */
static bool time_ours(const struct bench *bench, const vkhist_binding *binding, uint64_t counts_size,
                      double *microseconds)
{
    const struct harness *harness = &bench->harness;
    if (!harness_begin(harness) || !library_ok(vkhist_record(binding, harness->cmd, 0)))
        return false;
    harness_timer_start(harness);
    if (!library_ok(vkhist_record(binding, harness->cmd, 0)))
        return false;
    harness_timer_stop(harness);
    harness_barrier(harness);
    harness_copy(harness, &bench->counts, &bench->readback, counts_size);
    return harness_run(harness) && harness_timer_read(harness, microseconds);
}

static const char *prepare_peer(const struct bench *bench, const struct cell *cell)
{
    const vkhist_desc *desc = &cell->desc;
    if (cell->work->feature == STATS)
        return "not compared";
    return bench->peer->prepare(&(struct peer_work){
        .sample_size = vkhist_type_size(desc->type),
        .is_float = desc->type == VKHIST_F32,
        .is_weighted = desc->weights,
        .channels = desc->channels,
        .bins = desc->bins,
        .range = (uint32_t)desc->hi,
        .edges = desc->edges,
        .pixels = desc->width,
        .images = desc->images,
    });
}

static const char *time_peer(const struct bench *bench, const struct cell *cell, double *microseconds)
{
    const char *failure = bench->peer->run(microseconds, bench->readback.mapped);
    return failure                                                            ? failure
           : peer_is_expected(&bench->expected, cell, bench->readback.mapped) ? NULL
                                                                              : "wrong counts";
}

/* What it takes to time one entrant. */
struct lane {
    vkhist_info info;
    vkhist_binding *binding;
    struct series series;
};

static bool interleave(struct bench *bench, const struct cell *cell, struct lane *lanes, struct gpu_row *row)
{
    if (bench->peer)
        row->peer_failure = prepare_peer(bench, cell);
    if (!floor_prepare(&bench->floor, cell->size))
        return false;
    struct series floor = {0};
    struct series peer = {0};
    for (uint32_t run = 0; run <= bench->runs; run++) {
        if (!floor_time(&bench->floor, &floor.times[run]))
            return false;
        for (struct lane *lane = lanes; lane < lanes + row->entrants; lane++) {
            if (!time_ours(bench, lane->binding, lane->info.device_counts_size, &lane->series.times[run]))
                return false;
            if (!is_expected(&bench->expected, &lane->info, bench->readback.mapped))
                return wrong_counts(cell);
        }
        if (bench->peer && !row->peer_failure)
            row->peer_failure = time_peer(bench, cell, &peer.times[run]);
    }
    for (size_t i = 0; i < row->entrants; i++)
        row->ours[i].timing = summarize(&lanes[i].series, bench->runs);
    row->floor = summarize(&floor, bench->runs);
    if (!row->peer_failure)
        row->peer = summarize(&peer, bench->runs);
    return true;
}

/* A strategy that cannot count the cell does not enter. */
static bool enter(const struct bench *bench, vkhist_desc desc, vkhist_strategy strategy, struct lane *lanes,
                  struct gpu_row *row)
{
    struct lane *lane = &lanes[row->entrants];
    desc.strategy = strategy;
    lane->info.struct_size = sizeof lane->info;
    if (vkhist_get_info(bench->harness.context, &desc, &lane->info).code == VKHIST_UNSUPPORTED)
        return true;
    row->ours[row->entrants++] = (struct entrant){.asked = strategy, .strategy = lane->info.strategy};
    VkBuffer input = bench->samples.handle;
    const vkhist_buffers *buffers =
        VKHIST_BUFFERS(.samples = {input, 0, bench->samples.size},
                       .counts = {bench->counts.handle, 0, bench->counts.size},
                       .weights = {desc.weights ? input : VK_NULL_HANDLE, lane->info.samples_size,
                                   lane->info.weights_size});
    vkhist_plan *plan = NULL;
    bool entered = library_ok(vkhist_plan_create(bench->harness.context, &desc, &plan)) &&
                   library_ok(vkhist_binding_create(plan, buffers, &lane->binding));
    vkhist_plan_destroy(plan);
    return entered;
}

bool measure_gpu(struct bench *bench, const struct cell *cell, struct gpu_row *row)
{
    if (!make_input(bench, cell))
        return false;
    memcpy(bench->upload.mapped, bench->host_samples, (size_t)cell->size);

    *row = (struct gpu_row){0};
    struct lane lanes[MAX_NAMES] = {0};
    bool measured = enter(bench, cell->desc, cell->desc.strategy, lanes, row);
    for (vkhist_strategy strategy = 0; measured && strategy < MAX_NAMES; strategy++) {
        if (bench->also[strategy] && strategy != cell->desc.strategy && cell->work->feature != STATS)
            measured = enter(bench, cell->desc, strategy, lanes, row);
    }
    double upload_time = 0;
    measured =
        measured && time_upload(bench, cell->size, &upload_time) && interleave(bench, cell, lanes, row);
    for (size_t i = 0; i < row->entrants; i++)
        vkhist_binding_destroy(lanes[i].binding);
    return measured;
}

static bool interleave_host(struct bench *bench, const struct cell *cell, const vkhist_arrays *arrays,
                            void *copy, struct host_row *row)
{
    /* Through a volatile pointer, or the compiler would drop a copy that nobody reads. */
    void *(*volatile plain_memcpy)(void *, const void *, size_t) = memcpy;
    struct series ours = {0};
    struct series copying = {0};
    struct series bus = {0};
    for (uint32_t run = 0; run <= bench->runs; run++) {
        double start = seconds_now();
        plain_memcpy(copy, arrays->samples, arrays->samples_size);
        double copied = seconds_now();
        if (!library_ok(vkhist_count(bench->harness.context, &cell->desc, arrays)))
            return false;
        ours.times[run] = (seconds_now() - copied) * 1e6;
        copying.times[run] = (copied - start) * 1e6;
        if (memcmp(arrays->counts, bench->expected.counts, arrays->counts_size) != 0)
            return wrong_counts(cell);
        if (!time_upload(bench, cell->size, &bus.times[run]))
            return false;
    }
    *row = (struct host_row){summarize(&ours, bench->runs), summarize(&copying, bench->runs),
                             summarize(&bus, bench->runs)};
    return true;
}

bool measure_host(struct bench *bench, const struct cell *cell, struct host_row *row)
{
    vkhist_arrays *arrays =
        VKHIST_ARRAYS(.samples = bench->host_samples, .samples_size = (size_t)cell->size,
                      .counts_size = sizeof(uint64_t) * cell->desc.channels * cell->desc.bins);
    arrays->counts = malloc(arrays->counts_size);
    void *copy = malloc(arrays->samples_size);
    bool measured = ((arrays->counts && copy) || FAILED("--size: out of host memory")) &&
                    make_input(bench, cell) && interleave_host(bench, cell, arrays, copy, row);
    free(copy);
    free(arrays->counts);
    return measured;
}
