/* vkhist_find_extremes gives the reference's statistics, less the moments. */
#include "support/mixes.h"
#include "support/support.h"
#include "support/values.h"

#include <math.h>
#include <stdlib.h>

static void expect_extremes(vkhist_context *context, const vkhist_desc *desc, struct inputs inputs)
{
    vkhist_desc for_stats = *desc;
    for_stats.flags |= VKHIST_STATS_ONLY;
    struct results expected = cpu_results(&for_stats, inputs);
    for (vkhist_stats *stats = expected.arrays.stats; stats < expected.arrays.stats + expected.info.stats;
         stats++)
        stats->mean = stats->variance = stats->mean_low = 0;
    struct results got = new_results(context, &for_stats, inputs);
    expect_ok(vkhist_find_extremes(context, desc, &got.arrays));
    assert_memory_equal(got.arrays.stats, expected.arrays.stats, expected.arrays.stats_size);
    free_results(&got);
    free_results(&expected);
}

/* All is one value but for a few samples, so that each of those decides something, in whatever lane it is. */
static void any_type_and_shape_on_the_cpu_and_the_device(void **state)
{
    static const double rare[] = {-0.0, 0.0, NAN, INFINITY, -INFINITY};
    vkhist_context *cpu = open_cpu();
    EACH_SEED (seed, 0, 400) {
        struct random random = seeded(seed);
        vkhist_desc desc =
            *VKHIST_DESC(.type = (vkhist_type)next_below(&random, TYPES),
                         .channels = 1 + next_below(&random, 3), .images = 1 + next_below(&random, 2));
        desc.width =
            seed % 9 ? 16ULL * next_below(&random, 200) + seed % 2 * next_below(&random, 16) : 100000;
        desc.flags = one_in(&random, 4) ? VKHIST_MASKED : 0;
        const size_t size = vkhist_type_size(desc.type);
        const size_t count = desc.width * desc.channels * desc.images;
        unsigned char *samples = allocate(count * size + 1);
        const uint64_t usual =
            bits_near(desc.type, one_in(&random, 3) ? -0.0 : random_value(&random, desc.type));
        for (size_t i = 0; i < count; i++)
            store_bits(desc.type, samples + i * size, usual);
        for (uint32_t left = count ? next_below(&random, 6) : 0; left != 0; left--) {
            const bool is_rare = desc.type >= VKHIST_F16 && one_in(&random, 3);
            const double value =
                is_rare ? rare[next_below(&random, COUNT_OF(rare))] : random_value(&random, desc.type);
            store_bits(desc.type, samples + next_below(&random, count) * size, bits_near(desc.type, value));
        }
        uint8_t *mask = desc.flags ? random_bytes(&random, count + 1) : NULL;
        expect_extremes(seed % 67 ? cpu : *state, &desc, (struct inputs){samples, mask, NULL});
        free(mask);
        free(samples);
    }
    vkhist_destroy(cpu);
}

static void calls_accumulate(void **state)
{
    static const float samples[2][16] = {{-3, 5}, {0.5F, 4}};
    vkhist_stats stats = {0};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect_ok(vkhist_find_extremes(*state, VKHIST_DESC(.type = VKHIST_F32, .width = 16),
                                       VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = samples[i],
                                                     .samples_size = sizeof samples[i], .stats = &stats,
                                                     .stats_size = sizeof stats)));
    const vkhist_stats expected = {.count = 32, .min = -3, .max = 5, .least_positive = 0.5};
    assert_memory_equal(&stats, &expected, sizeof stats);
}

static void mistakes_are_refused(void **state)
{
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = "abcd", .samples_size = 4);
    expect_error(vkhist_find_extremes(*state, VKHIST_DESC(.width = 4, .tile_columns = 2), arrays),
                 VKHIST_INVALID, "no tiles");
    expect_error(vkhist_find_extremes(*state, VKHIST_DESC(.width = 4), arrays), VKHIST_INVALID,
                 "arrays.stats");
    expect_error(vkhist_find_extremes(*state, NULL, arrays), VKHIST_INVALID, "desc is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_type_and_shape_on_the_cpu_and_the_device),
        cmocka_unit_test(calls_accumulate),
        cmocka_unit_test(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
