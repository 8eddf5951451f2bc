/* Statistics against two passes in long doubles, on data that defeats sums in floats. */
#include "support/recorded.h"
#include "support/values.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    LENGTH = 1 << 20
};

static double normal(struct random *random)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += (double)(next_bits(random) >> 11) * 0x1p-53;
    return sum;
}

enum shape {
    FAR_MEAN,
    ZERO_MEAN,
    RISING,
    RARE_GIANTS,
    DENORMALS,
    NEGATIVE,
    ONE_ZERO,
    WITH_GAPS,
    SHAPES
};

static float sample_of(struct random *random, enum shape shape, uint32_t i)
{
    const double noise = normal(random);
    const double by_shape[SHAPES] = {
        [FAR_MEAN] = 1e6 + noise,
        [ZERO_MEAN] = noise,
        [RISING] = -ldexp(7 + noise, (int)(i / (LENGTH / 260)) - 145),
        [RARE_GIANTS] = i % 4099 == 0 ? 1e9 * noise : 1000.1,
        [DENORMALS] = 1e-42 * noise,
        [NEGATIVE] = noise - 7,
        [ONE_ZERO] = i == LENGTH / 2 + 1 ? 0 : noise + 7,
        [WITH_GAPS] = i % 7 == 0    ? NAN
                      : i % 11 == 0 ? -INFINITY
                                    : 3 + noise,
    };
    return (float)by_shape[shape];
}

static vkhist_stats two_passes(const float *samples)
{
    vkhist_stats stats = {.min = INFINITY, .max = -INFINITY};
    long double sum = 0;
    for (size_t i = 0; i < LENGTH; i++) {
        if (!isfinite(samples[i]))
            continue;
        stats.count++;
        sum += samples[i];
        stats.min = fmin(stats.min, samples[i]);
        stats.max = fmax(stats.max, samples[i]);
        if (samples[i] > 0 && (stats.least_positive == 0 || samples[i] < stats.least_positive))
            stats.least_positive = samples[i];
    }
    const long double mean = sum / (long double)stats.count;
    long double squares = 0;
    for (size_t i = 0; i < LENGTH; i++)
        squares += isfinite(samples[i]) ? (samples[i] - mean) * (samples[i] - mean) : 0;
    stats.mean = (double)mean;
    stats.variance = (double)(squares / (long double)stats.count);
    return stats;
}

static void check_stats(struct results got, const vkhist_stats *expected)
{
    const vkhist_stats *stats = got.arrays.stats;
    assert_int_equal(stats->count, expected->count);
    expect_near(stats->min, expected->min, 0, "the minimum");
    expect_near(stats->max, expected->max, 0, "the maximum");
    expect_near(stats->least_positive, expected->least_positive, 0, "the least positive sample");
    expect_near(stats->mean, expected->mean, 1e-9 * fabs(expected->mean), "the mean");
    expect_near(stats->variance, expected->variance, 1e-9 * expected->variance, "the variance");
    free_results(&got);
}

static void moments_of_f32_are_as_good_as_doubles(void **state)
{
    const struct harness *harness = *state;
    float *samples = allocate(sizeof(float[LENGTH]));
    const struct inputs inputs = {.samples = samples};
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_F32, .flags = VKHIST_STATS_ONLY, .width = LENGTH);
    for (enum shape shape = 0; shape < SHAPES; shape++) {
        struct random random = seeded(shape);
        for (uint32_t i = 0; i < LENGTH; i++)
            samples[i] = sample_of(&random, shape, i);
        const vkhist_stats expected = two_passes(samples);
        check_stats(cpu_results(desc, inputs), &expected);
        check_stats(results_of(harness->context, desc, inputs), &expected);
        check_stats(results_recorded(harness, harness->context, desc, inputs,
                                     (struct placement){.samples_offset = 4}),
                    &expected);
    }
    free(samples);
}

/* A tiny sample gives its invocation a unit whose reciprocal is no f32. Zeros follow, which need no other. */
static void zeros_after_a_tiny_sample_add_nothing(void **state)
{
    const struct harness *harness = *state;
    float *samples = allocate(sizeof(float[LENGTH]));
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_F32, .flags = VKHIST_STATS_ONLY, .width = LENGTH);
    for (int exponent = -106; exponent <= -100; exponent++) {
        trying("2^%d", exponent);
        samples[0] = ldexpf(1, exponent);
        const vkhist_stats expected = two_passes(samples);
        check_stats(results_of(harness->context, desc, (struct inputs){.samples = samples}), &expected);
    }
    free(samples);
}

static void any_bits_of_any_type_agree_with_the_cpu(void **state)
{
    const struct harness *harness = *state;
    uint64_t *samples = allocate(sizeof(uint64_t[LENGTH]));
    const struct inputs inputs = {.samples = samples};
    for (vkhist_type type = 0; type < TYPES; type++) {
        struct random random = seeded(type);
        /* Without one high bit of its exponent, an f64's square is finite. */
        for (size_t i = 0; i < LENGTH; i++)
            samples[i] = next_bits(&random) & (type == VKHIST_F64 ? ~(UINT64_C(3) << 60) : UINT64_MAX);
        const vkhist_desc *desc = VKHIST_DESC(.type = type, .flags = VKHIST_STATS_ONLY, .width = LENGTH - 1);
        struct results expected = cpu_results(desc, inputs);
        expect_results(results_recorded(harness, harness->context, desc, inputs, (struct placement){0}),
                       &expected, "recorded");
        free_results(&expected);
    }
    free(samples);
}

static void check_constant(struct results got, const void *value)
{
    const vkhist_stats *stats = got.arrays.stats;
    const double expected = *(const double *)value;
    assert_true(stats->min == expected && stats->max == expected && stats->mean == expected &&
                stats->variance == 0);
    assert_true(stats->least_positive == fmax(expected, 0));
    free_results(&got);
}

static void equal_samples_have_no_variance(void **state)
{
    static const struct {
        vkhist_type type;
        double value;
    } cases[] = {
        {VKHIST_F32, 0.1F},      {VKHIST_F32, 0x1p-149}, {VKHIST_F64, -0.1},   {VKHIST_F64, 0x1.8p1023},
        {VKHIST_F64, 1e300},     {VKHIST_F64, -DBL_MAX}, {VKHIST_F64, 1e-310}, {VKHIST_U32, UINT32_MAX},
        {VKHIST_S32, INT32_MIN}, {VKHIST_U8, 0}};
    unsigned char samples[sizeof(double[999])];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t k = 0; k < 999; k++)
            store_bits(cases[i].type, samples + k * vkhist_type_size(cases[i].type),
                       bits_near(cases[i].type, cases[i].value));
        const vkhist_desc *desc =
            VKHIST_DESC(.type = cases[i].type, .flags = VKHIST_STATS_ONLY, .width = 999);
        const struct harness *harness = *state;
        check_constant(cpu_results(desc, (struct inputs){.samples = samples}), &cases[i].value);
        check_constant(results_of(harness->context, desc, (struct inputs){.samples = samples}),
                       &cases[i].value);
    }
}

static void a_small_spread_far_from_0_survives_accumulating(void **state)
{
    enum {
        COUNT = 3000
    };
    static double samples[COUNT];
    static const double bases[] = {1e15, 0x1p540};
    vkhist_context *contexts[] = {open_cpu(), ((struct harness *)*state)->context};
    for (size_t i = 0; i < COUNT_OF(bases) * COUNT_OF(contexts); i++) {
        const double base = bases[i / 2];
        const double unit = fmax(nextafter(base, INFINITY) - base, 1);
        for (size_t k = 0; k < COUNT; k++)
            samples[k] = base + unit * (double)(k % 10);
        vkhist_stats stats = {0};
        for (size_t first = 0, end = 7; first < COUNT;
             first = end, end = 5 * end < COUNT ? 5 * end - 1 : COUNT)
            expect_ok(vkhist_count(
                contexts[i % 2],
                VKHIST_DESC(.type = VKHIST_F64, .flags = VKHIST_STATS_ONLY, .width = end - first),
                VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = samples + first,
                              .samples_size = sizeof samples, .stats = &stats, .stats_size = sizeof stats)));
        expect_near((stats.mean - base + stats.mean_low) / unit, 4.5, 1e-12, "the mean");
        expect_near(stats.variance / unit / unit, 8.25, 1e-12, "the variance");
    }
    vkhist_destroy(contexts[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moments_of_f32_are_as_good_as_doubles),
        cmocka_unit_test(zeros_after_a_tiny_sample_add_nothing),
        cmocka_unit_test(any_bits_of_any_type_agree_with_the_cpu),
        cmocka_unit_test(equal_samples_have_no_variance),
        cmocka_unit_test(a_small_spread_far_from_0_survives_accumulating),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
