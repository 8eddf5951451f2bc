/* The host's helpers on what a recording wrote. */
#include "support/corrected.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS 900

static void the_helpers_give_what_they_give_of_the_blocking_call(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_desc cases[] = {
        {.channels = 3, .tile_columns = 2, .lo = 30, .hi = 150, .flags = VKHIST_STATS},
        {.channels = 2, .flags = VKHIST_COUNTS_64},
        {.type = VKHIST_U16, .channels = 2, .bins = 50, .weights = VKHIST_WEIGHTS_U8},
        {.type = VKHIST_S16, .channels = 2, .flags = VKHIST_AUTO_RANGE},
    };
    static const double fractions[] = {0.1, 0.5, 1};
    uint8_t *bytes = dull_noise(1, (size_t)4 * PIXELS);
    struct harness_buffer input = buffer_with(harness, bytes, (size_t)4 * PIXELS);
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        vkhist_desc desc = cases[seed];
        desc.width = PIXELS;
        const struct inputs inputs = {bytes, NULL, desc.weights ? bytes : NULL};
        struct results expected = cpu_results(&desc, inputs);
        struct bound bound = bind_to(
            harness, harness->context, &desc,
            (vkhist_buffers){.samples = harness_whole(&input),
                             .weights = desc.weights ? harness_whole(&input) : (VkDescriptorBufferInfo){0}});
        run_bound(harness, &bound, 0);
        const size_t size = (size_t)bound.info.cumulative_offset;
        void *copy = memcpy(allocate(size), results_at(&bound, 0), size);
        const vkhist_recorded recorded = {0, &bound.info, copy, size};
        const uint32_t bins = bound.info.bins;
        for (size_t i = 0; i < bound.info.histograms; i++) {
            const vkhist_range range = expected.arrays.ranges[i % desc.channels];
            const vkhist_histogram histogram = {
                0,
                desc.type,
                {bins, bound.info.axes[0].flags & VKHIST_CLOSED, range.lo, range.hi, NULL},
                expected.arrays.counts + i * bins,
                desc.weights ? expected.arrays.sums + i * bins : NULL};
            double values[2][3];
            uint32_t thresholds[2];
            expect_ok(vkhist_quantiles(&histogram, fractions, values[0], 3));
            expect_ok(vkhist_recorded_quantiles(&recorded, i, fractions, values[1], 3));
            assert_memory_equal(values[0], values[1], sizeof *values);
            expect_ok(vkhist_otsu(histogram.counts, bins, &thresholds[0]));
            expect_ok(vkhist_recorded_otsu(&recorded, i, &thresholds[1]));
            assert_int_equal(thresholds[0], thresholds[1]);
        }
        expect_error(vkhist_recorded_otsu(&recorded, bound.info.histograms, &(uint32_t){0}), VKHIST_INVALID,
                     "the recording has");

        struct results total = cpu_results(&desc, inputs);
        if (desc.flags & VKHIST_AUTO_RANGE) {
            expect_error(vkhist_recorded_merge(&total.arrays, &recorded), VKHIST_INVALID, "automatic range");
        } else {
            expect_ok(vkhist_merge(&desc, &expected.arrays, &total.arrays));
            expect_ok(vkhist_recorded_merge(&total.arrays, &recorded));
        }
        expect_results(total, &expected, "merged");
        free_results(&expected);
        free(copy);
        unbind(harness, &bound);
    }
    harness_buffer_destroy(harness, &input);
    free(bytes);
}

static void results_that_cannot_be_read_are_refused(void **state)
{
    const vkhist_info joint = info_of(((struct harness *)*state)->context,
                                      VKHIST_DESC(.channels = 2, .bins = 2, .flags = VKHIST_JOINT));
    static const uint64_t results[64];
    const struct {
        vkhist_recorded recorded;
        const char *words;
    } cases[] = {
        {{0, NULL, results, sizeof results}, "recorded.info is NULL"},
        {{0, &(vkhist_info){0}, results, sizeof results}, "vkhist_get_info"},
        {{0, &joint, (const char *)results + 4, sizeof results}, "multiple of 8"},
        {{0, &joint, results, 8}, "results_size is 8"},
        {{0, &joint, results, sizeof results}, "not joint"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_recorded_otsu(&cases[i].recorded, 0, &(uint32_t){0}), VKHIST_INVALID,
                     cases[i].words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_helpers_give_what_they_give_of_the_blocking_call),
        cmocka_unit_test(results_that_cannot_be_read_are_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
