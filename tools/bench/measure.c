#include "bench/measure.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

#define WARM_UP_SECONDS 0.3

/* Room for the counts of the largest work, with their padding. */
#define MAX_COUNTERS (4 * ((1 << 20) + 1024))

/* Run 0 warms up, and is left out of the timing. */
struct series {
    double times[1 + MAX_RUNS];
};

bool bench_open(struct bench *bench, const vkhist_facts *device, uint64_t samples_size)
{
    struct rig *rig = &bench->rig;
    if (!rig_open(rig, device))
        return false;
    if (rig->timestamp_bits == 0)
        return FAILED("%s has no timestamps to time with", device->name);
    bench->host_samples = malloc((size_t)samples_size);
    bench->expected = calloc((size_t)MAX_COUNTERS, sizeof *bench->expected);
    if (!bench->host_samples || !bench->expected)
        return FAILED("--size: out of host memory");
    return rig_buffer_create(rig, &bench->upload, samples_size, true) &&
           rig_buffer_create(rig, &bench->samples, samples_size, false) &&
           rig_buffer_create(rig, &bench->counts, sizeof(uint32_t[MAX_COUNTERS]), false) &&
           rig_buffer_create(rig, &bench->readback, sizeof(uint32_t[MAX_COUNTERS]), true) &&
           floor_create(&bench->floor, rig, &bench->samples);
}

void bench_close(struct bench *bench)
{
    floor_destroy(&bench->floor);
    rig_buffer_destroy(&bench->rig, &bench->upload);
    rig_buffer_destroy(&bench->rig, &bench->samples);
    rig_buffer_destroy(&bench->rig, &bench->counts);
    rig_buffer_destroy(&bench->rig, &bench->readback);
    rig_close(&bench->rig);
    free(bench->host_samples);
    free(bench->expected);
}

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static struct timing summarize(struct series *series, uint32_t runs)
{
    double *times = series->times + 1;
    qsort(times, runs, sizeof *times, by_time);
    double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    return (struct timing){median, median > 0 ? (times[runs - 1] - times[0]) / median : 0};
}

static bool readback_is_expected(const struct bench *bench, const vkhist_desc *desc, size_t stride)
{
    const uint32_t *counts = bench->readback.mapped;
    for (size_t channel = 0; channel < desc->channels; channel++) {
        for (size_t bin = 0; bin < desc->bins; bin++) {
            if (counts[channel * stride + bin] != bench->expected[channel * desc->bins + bin])
                return false;
        }
    }
    return true;
}

static bool wrong_counts(const struct cell *cell)
{
    return FAILED("%s %s: vkhist's counts differ from the CPU's", cell->work->name,
                  pattern_names[cell->pattern]);
}

static bool time_upload(const struct bench *bench, uint64_t size, double *microseconds)
{
    const struct rig *rig = &bench->rig;
    if (!rig_begin(rig))
        return false;
    rig_timer_start(rig);
    rig_copy(rig, &bench->upload, &bench->samples, size);
    rig_timer_stop(rig);
    return rig_run(rig) && rig_timer_read(rig, microseconds);
}

/* Counts twice and times the second, so that no contender pays for waking the GPU. */
static bool time_ours(const struct bench *bench, const vkhist_binding *binding, uint64_t counts_size,
                      double *microseconds)
{
    const struct rig *rig = &bench->rig;
    if (!rig_begin(rig) || !library_ok(vkhist_record(binding, rig->cmd, 0)))
        return false;
    rig_timer_start(rig);
    if (!library_ok(vkhist_record(binding, rig->cmd, 0)))
        return false;
    rig_timer_stop(rig);
    rig_barrier(rig);
    rig_copy(rig, &bench->counts, &bench->readback, counts_size);
    return rig_run(rig) && rig_timer_read(rig, microseconds);
}

static const char *time_peer(const struct bench *bench, const vkhist_desc *desc, double *microseconds)
{
    const char *failure = bench->peer->run(microseconds, bench->readback.mapped);
    return failure ? failure : readback_is_expected(bench, desc, desc->bins) ? NULL : "wrong counts";
}

/* A GPU drops its clocks while the host makes the next input, and needs steady work to raise them again. */
static bool warm_up(const struct bench *bench)
{
    double end = seconds_now() + (bench->rig.facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : WARM_UP_SECONDS);
    while (seconds_now() < end) {
        if (!floor_keep_busy(&bench->floor))
            return false;
    }
    return true;
}

static bool interleave(struct bench *bench, const struct cell *cell, const vkhist_binding *binding,
                       const vkhist_info *info, struct gpu_row *row)
{
    const vkhist_desc *desc = &cell->desc;
    if (bench->peer)
        row->peer_failure = bench->peer->prepare(&(struct peer_work){
            type_size(desc->type), desc->channels, desc->bins, (uint32_t)desc->hi, desc->width});
    if (!warm_up(bench))
        return false;
    struct series ours = {0};
    struct series floor = {0};
    struct series peer = {0};
    for (uint32_t run = 0; run <= bench->runs; run++) {
        if (!floor_time(&bench->floor, &floor.times[run]) ||
            !time_ours(bench, binding, info->device_counts_size, &ours.times[run]))
            return false;
        if (!readback_is_expected(bench, desc, info->stride))
            return wrong_counts(cell);
        if (bench->peer && !row->peer_failure)
            row->peer_failure = time_peer(bench, desc, &peer.times[run]);
    }
    row->ours = summarize(&ours, bench->runs);
    row->floor = summarize(&floor, bench->runs);
    if (!row->peer_failure)
        row->peer = summarize(&peer, bench->runs);
    return true;
}

bool measure_gpu(struct bench *bench, const struct cell *cell, struct gpu_row *row)
{
    vkhist_context *context = bench->rig.context;
    vkhist_info info = {.struct_size = sizeof info};
    if (!library_ok(vkhist_get_info(context, &cell->desc, &info)) ||
        !generate(cell, bench->host_samples, bench->expected))
        return false;
    *row = (struct gpu_row){.strategy = info.strategy};
    memcpy(bench->upload.mapped, bench->host_samples, (size_t)cell->size);

    const vkhist_buffers *buffers = VKHIST_BUFFERS(.samples = {bench->samples.handle, 0, bench->samples.size},
                                                   .counts = {bench->counts.handle, 0, bench->counts.size});
    vkhist_plan *plan = NULL;
    vkhist_binding *binding = NULL;
    double upload_time = 0;
    bool measured = time_upload(bench, cell->size, &upload_time) &&
                    floor_prepare(&bench->floor, cell->size) &&
                    library_ok(vkhist_plan_create(context, &cell->desc, &plan)) &&
                    library_ok(vkhist_binding_create(plan, buffers, &binding)) &&
                    interleave(bench, cell, binding, &info, row);
    vkhist_binding_destroy(binding);
    vkhist_plan_destroy(plan);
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
        if (!library_ok(vkhist_count(bench->rig.context, &cell->desc, arrays)))
            return false;
        ours.times[run] = (seconds_now() - copied) * 1e6;
        copying.times[run] = (copied - start) * 1e6;
        if (memcmp(arrays->counts, bench->expected, arrays->counts_size) != 0)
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
                    generate(cell, bench->host_samples, bench->expected) &&
                    interleave_host(bench, cell, arrays, copy, row);
    free(copy);
    free(arrays->counts);
    return measured;
}
