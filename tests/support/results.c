#include "support/results.h"

#include "support/support.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *patterned(size_t size)
{
    return memset(allocate(size), 0xa5, size);
}

struct results new_results(const vkhist_context *context, const vkhist_desc *desc, struct inputs inputs)
{
    const vkhist_info info = info_of(context, desc);
    const size_t histograms = (size_t)info.histograms;
    const size_t weighted = desc->weights ? histograms : 0;
    vkhist_arrays arrays =
        *VKHIST_ARRAYS(.samples = inputs.samples, .samples_size = (size_t)info.samples_size,
                       .mask = inputs.mask, .mask_size = (size_t)info.mask_size, .weights = inputs.weights,
                       .weights_size = (size_t)info.weights_size,
                       .counts_size = histograms * info.bins * sizeof(uint64_t),
                       .outside_size = histograms * sizeof(vkhist_outside),
                       .sums_size = weighted * info.bins * sizeof(vkhist_sums),
                       .outside_sums_size = weighted * sizeof(vkhist_outside_sums),
                       .stats_size = (size_t)info.stats * sizeof(vkhist_stats));
    arrays.counts = patterned(arrays.counts_size);
    arrays.outside = patterned(arrays.outside_size);
    arrays.sums = patterned(arrays.sums_size);
    arrays.outside_sums = patterned(arrays.outside_sums_size);
    arrays.stats = patterned(arrays.stats_size);
    arrays.ranges = patterned(sizeof(vkhist_range[VKHIST_MAX_CHANNELS]));
    return (struct results){info, arrays, desc->weights >= VKHIST_WEIGHTS_F32};
}

void free_results(struct results *results)
{
    free(results->arrays.counts);
    free(results->arrays.outside);
    free(results->arrays.sums);
    free(results->arrays.outside_sums);
    free(results->arrays.stats);
    free(results->arrays.ranges);
}

struct results results_of(vkhist_context *context, const vkhist_desc *desc, struct inputs inputs)
{
    struct results results = new_results(context, desc, inputs);
    expect_ok(vkhist_count(context, desc, &results.arrays));
    return results;
}

void expect_near(double got, double expected, double tolerance, const char *what)
{
    if (got != expected && !(isnan(got) && isnan(expected)) &&
        !(isfinite(expected) && fabs(got - expected) <= tolerance))
        fail_with("%s is %.17g, not %.17g", what, got, expected);
}

void expect_outside(vkhist_outside got, vkhist_outside expected, size_t histogram, const char *how)
{
    if (got.below != expected.below || got.above != expected.above || got.nan != expected.nan)
        fail_with("%s: histogram %zu has %" PRIu64 " below, %" PRIu64 " above and %" PRIu64
                  " NaN, not %" PRIu64 ", %" PRIu64 " and %" PRIu64,
                  how, histogram, got.below, got.above, got.nan, expected.below, expected.above,
                  expected.nan);
}

static void expect_sums(const vkhist_sums *got, const vkhist_sums *expected, uint64_t entries, bool floats)
{
    /* The sum of the absolute weights is at most this root. */
    const double scale = isfinite(expected->sumw2) ? sqrt((double)entries * expected->sumw2) : 0;
    expect_near(got->sumw, expected->sumw, floats ? 1e-11 * scale : 0, "sumw");
    expect_near(got->sumw2, expected->sumw2, floats ? 1e-11 * expected->sumw2 : 0, "sumw2");
    if (memcmp(got->exact_sumw, expected->exact_sumw, sizeof got->exact_sumw) != 0 ||
        memcmp(got->exact_sumw2, expected->exact_sumw2, sizeof got->exact_sumw2) != 0)
        fail_with("the exact sums differ");
}

static void expect_stats(const vkhist_stats *got, const vkhist_stats *expected)
{
    expect_near((double)got->count, (double)expected->count, 0, "the count");
    expect_near(got->min, expected->min, 0, "the minimum");
    expect_near(got->max, expected->max, 0, "the maximum");
    expect_near(got->least_positive, expected->least_positive, 0, "the least positive sample");
    expect_near(got->mean, expected->mean, 1e-12 * fmax(-expected->min, expected->max) + 0x1p-1060,
                "the mean");
    expect_near(got->variance, expected->variance, 1e-9 * expected->variance + 0x1p-1060, "the variance");
}

static void expect_histogram(const struct results *got, const struct results *expected, size_t index,
                             const char *how)
{
    const vkhist_arrays *is = &got->arrays;
    const vkhist_arrays *should = &expected->arrays;
    const size_t bins = got->info.bins;
    for (size_t i = index * bins; i < (index + 1) * bins; i++) {
        if (is->counts[i] != should->counts[i])
            fail_with("%s: histogram %zu, bin %zu is %" PRIu64 ", not %" PRIu64, how, index, i - index * bins,
                      is->counts[i], should->counts[i]);
        if (is->sums_size != 0)
            expect_sums(&is->sums[i], &should->sums[i], is->counts[i], expected->has_rounded_sums);
    }
    const vkhist_outside a = is->outside[index];
    expect_outside(a, should->outside[index], index, how);
    if (is->sums_size == 0)
        return;
    expect_sums(&is->outside_sums[index].below, &should->outside_sums[index].below, a.below,
                expected->has_rounded_sums);
    expect_sums(&is->outside_sums[index].above, &should->outside_sums[index].above, a.above,
                expected->has_rounded_sums);
    expect_sums(&is->outside_sums[index].nan, &should->outside_sums[index].nan, a.nan,
                expected->has_rounded_sums);
}

static void compare(const struct results *got, const struct results *expected, const char *how)
{
    assert_int_equal(got->info.histograms, expected->info.histograms);
    assert_int_equal(got->info.bins, expected->info.bins);
    assert_int_equal(got->info.stats, expected->info.stats);
    for (uint32_t i = 0; i < got->info.channels && got->info.histograms != 0; i++) {
        expect_near(got->arrays.ranges[i].lo, expected->arrays.ranges[i].lo, 0, "the range's lo");
        expect_near(got->arrays.ranges[i].hi, expected->arrays.ranges[i].hi, 0, "the range's hi");
    }
    for (size_t i = 0; i < got->info.histograms; i++)
        expect_histogram(got, expected, i, how);
    for (size_t i = 0; i < got->info.stats; i++)
        expect_stats(&got->arrays.stats[i], &expected->arrays.stats[i]);
}

void expect_results(struct results got, const struct results *expected, const char *how)
{
    compare(&got, expected, how);
    free_results(&got);
}

struct results cpu_results(const vkhist_desc *desc, struct inputs inputs)
{
    vkhist_context *reference = open_reference();
    vkhist_context *cpu = open_cpu();
    struct results plain = results_of(reference, desc, inputs);
    struct results tuned = results_of(cpu, desc, inputs);
    vkhist_destroy(reference);
    vkhist_destroy(cpu);
    compare(&tuned, &plain, "the CPU backend");
    /* Only the backend's sums of floats are exact. Now that they are known to be near, a device must give
     * their bits. */
    memcpy(plain.arrays.sums, tuned.arrays.sums, plain.arrays.sums_size);
    memcpy(plain.arrays.outside_sums, tuned.arrays.outside_sums, plain.arrays.outside_sums_size);
    plain.has_rounded_sums = false;
    free_results(&tuned);
    return plain;
}
