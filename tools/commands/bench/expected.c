#include "commands/bench/expected.h"

#include "commands/bench/works.h"
#include "common/report.h"
#include "common/results.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_THREADS 32

/* Of sums and moments, relative. */
#define TOLERANCE 1e-9

/* The share of float samples that a peer may put in another bin. */
#define PEER_TOLERANCE 1e-3

/* One thread's part of the input. */
struct share {
    const struct row *row;
    unsigned char *input;
    uint64_t first, end; /* pixels */
    vkhist_arrays arrays;
    vkhist_status status;
};

static bool allocate(const struct row *row, vkhist_arrays *arrays)
{
    return results_allocate(arrays, &row->info, row->desc.weights) ||
           FAILED("out of memory for the CPU's results");
}

static void *count_share(void *argument)
{
    struct share *share = argument;
    const struct row *row = share->row;
    generate(row, share->input, share->first, share->end);

    vkhist_desc desc = row->desc;
    if (desc.images == 1)
        desc.region = (vkhist_rect){share->first, 0, share->end - share->first, 1};
    share->arrays.samples = share->input;
    share->arrays.samples_size = (size_t)row->samples_size;
    share->arrays.weights = desc.weights ? share->input + row->samples_size : NULL;
    share->arrays.weights_size = (size_t)(row->size - row->samples_size);
    vkhist_context *cpu = NULL;
    share->status = vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_REFERENCE), &cpu);
    if (share->status.code == VKHIST_OK)
        share->status = vkhist_count(cpu, &desc, &share->arrays);
    vkhist_destroy(cpu);
    return NULL;
}

bool expected_make(const struct row *row, unsigned char *input, vkhist_arrays *expected)
{
    const long cores = row->desc.images > 1 ? 1 : sysconf(_SC_NPROCESSORS_ONLN);
    const size_t count = cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (size_t)cores;
    const uint64_t steps = row->desc.images * row->desc.width / PIXEL_STEP;
    struct share shares[MAX_THREADS];
    pthread_t threads[MAX_THREADS];
    bool started[MAX_THREADS];
    bool good = allocate(row, expected);
    for (size_t i = 0; i < count; i++) {
        shares[i] = (struct share){.row = row,
                                   .input = input,
                                   .first = steps * i / count * PIXEL_STEP,
                                   .end = steps * (i + 1) / count * PIXEL_STEP};
        good = good && allocate(row, &shares[i].arrays);
        started[i] = good && pthread_create(&threads[i], NULL, count_share, &shares[i]) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (started[i])
            pthread_join(threads[i], NULL);
        else if (good)
            count_share(&shares[i]);
        if (good && shares[i].status.code == VKHIST_OK)
            shares[i].status = vkhist_merge(&row->desc, expected, &shares[i].arrays);
        good = good && (shares[i].status.code == VKHIST_OK || FAILED("%s", shares[i].status.message));
        results_free(&shares[i].arrays);
    }
    return good;
}

static bool is_near(double got, double expected)
{
    return fabs(got - expected) <= TOLERANCE * fabs(expected);
}

bool is_expected(const vkhist_arrays *expected, const vkhist_info *info, const void *results)
{
    const uint32_t *counts = results;
    const vkhist_stats *stats = (const void *)((const char *)results + info->stats_offset);
    const vkhist_sums *sums = (const void *)((const char *)results + info->sums_offset);
    for (size_t histogram = 0; histogram < info->histograms; histogram++) {
        for (size_t bin = 0; bin < info->bins; bin++) {
            if (counts[histogram * info->stride + bin] != expected->counts[histogram * info->bins + bin])
                return false;
        }
    }
    for (size_t bin = 0; info->weights_size != 0 && bin < info->bins; bin++) {
        if (!is_near(sums[bin].sumw, expected->sums[bin].sumw) ||
            !is_near(sums[bin].sumw2, expected->sums[bin].sumw2))
            return false;
    }
    const vkhist_stats *should = expected->stats;
    for (size_t i = 0; i < info->stats; i++, stats++, should++) {
        if (stats->count != should->count || stats->min != should->min || stats->max != should->max ||
            !is_near(stats->mean, should->mean) || !is_near(stats->variance, should->variance))
            return false;
    }
    return true;
}

bool peer_is_expected(const vkhist_arrays *expected, const struct row *row, const uint32_t *counts)
{
    double total = 0;
    double misplaced = 0;
    for (size_t i = 0; i < expected->counts_size / sizeof *expected->counts; i++) {
        total += (double)expected->counts[i];
        misplaced += fabs(counts[i] - (double)expected->counts[i]);
    }
    return misplaced <= (type_is_float(row->desc.type) ? PEER_TOLERANCE * total : 0);
}
