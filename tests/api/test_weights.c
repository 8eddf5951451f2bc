/* Sums of weights: exact, the same every time, and right on inputs that make the limbs carry. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_sums(struct results got, const void *expected)
{
    const double(*sums)[2] = (const double(*)[2])expected;
    for (size_t bin = 0; bin < got.info.bins; bin++) {
        expect_near(got.arrays.sums[bin].sumw, sums[bin][0], 0, "sumw");
        expect_near(got.arrays.sums[bin].sumw2, sums[bin][1], 0, "sumw2");
    }
    free_results(&got);
}

static void one_bins_weight_does_not_erase_anothers(void **state)
{
    const double small = 1e-10F;
    on_every_path(*state,
                  *VKHIST_DESC(.type = VKHIST_F32, .bins = 2, .edges = (double[]){0, 0.5, 1},
                               .weights = VKHIST_WEIGHTS_F32, .width = 2),
                  (struct inputs){(float[]){0.25F, 0.75F}, NULL, (float[]){1, 1e-10F}}, (struct placement){0},
                  check_sums, (double[][2]){{1, 1}, {small, small * small}});
}

static void weights_that_are_not_finite_stay_in_their_bins(void **state)
{
    const uint8_t samples[] = {0, 0, 1, 2, 2, 3, 4};
    const float weights[] = {INFINITY, 1, -INFINITY, INFINITY, -INFINITY, NAN, -2};
    on_every_path(
        *state, *VKHIST_DESC(.hi = 5, .weights = VKHIST_WEIGHTS_F32, .width = 7),
        (struct inputs){samples, NULL, weights}, (struct placement){0}, check_sums,
        (double[][2]){{INFINITY, INFINITY}, {-INFINITY, INFINITY}, {NAN, INFINITY}, {NAN, NAN}, {-2, 4}});
}

static void f64_weights_are_not_rounded_and_need_a_blocking_call(void **state)
{
    const struct harness *harness = *state;
    const vkhist_desc *desc = VKHIST_DESC(.hi = 2, .weights = VKHIST_WEIGHTS_F64, .width = 3);
    const struct inputs inputs = {(uint8_t[]){0, 0, 1}, NULL, (double[]){1000000001, -1000000000, 0x1p400}};
    struct results got = results_of(harness->context, desc, inputs);
    assert_int_equal(got.info.strategy, VKHIST_STRATEGY_CPU);
    assert_true(got.arrays.sums[0].sumw == 1 && got.arrays.sums[1].sumw == 0x1p400);
    assert_true(got.arrays.sums[1].sumw2 == 0x1p800);
    free_results(&got);

    vkhist_plan *plan = NULL;
    const vkhist_status status = vkhist_plan_create(harness->context, desc, &plan);
    assert_int_equal(status.code, VKHIST_UNSUPPORTED);
    assert_non_null(strstr(status.message, "f64"));
}

static void a_device_rounds_each_sum_once(void **state)
{
    static const struct {
        float weights[3];
        double sum;
    } cases[] = {
        {{0x1p100F, 1, -0x1p100F}, 1},
        {{0x1p100F, -0x1p-149F, -0x1p100F}, -0x1p-149},
        {{3, -1, -2}, 0},
        {{1, 0x1p-53F}, 1},
        {{0x1p127F, 0x1p74F, 0x1p-149F}, 0x1p127 + 0x1p75},
        {{-0x1p127F, -0x1p74F, -0x1p-149F}, -0x1p127 - 0x1p75},
        {{-0x1p127F, -0x3p74F, 0x1p-149F}, -0x1p127 - 0x1p75},
        {{-0x1p5F}, -0x1p5}, /* on a limb's boundary */
        {{-0x1p4F, -0x1p4F}, -0x1p5},
    };
    const struct harness *harness = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct results got =
            results_of(harness->context, VKHIST_DESC(.hi = 1, .weights = VKHIST_WEIGHTS_F32, .width = 3),
                       (struct inputs){(uint8_t[3]){0}, NULL, cases[i].weights});
        expect_near(got.arrays.sums->sumw, cases[i].sum, 0, "sumw");
        free_results(&got);
    }
}

enum {
    PIXELS = 1500000
};

/* Stretches of one hot key, of a few, of runs, and of noise. */
static uint16_t *crowded_samples(struct random *random, uint32_t bins)
{
    uint16_t *samples = allocate(sizeof(uint16_t[PIXELS][2]));
    for (uint32_t i = 0; i < 2 * PIXELS; i++) {
        const uint32_t noise = next_below(random, bins + 1);
        const uint32_t by_stretch[] = {7, noise % 5, i / 5000 % bins, noise};
        samples[i] = (uint16_t)by_stretch[i / 300000 % 4];
    }
    return samples;
}

/* The largest, so that limbs wrap; of both signs; or of any size. */
static uint32_t *hard_weights(struct random *random, vkhist_weights type)
{
    uint32_t *weights = allocate(sizeof(uint32_t[PIXELS]));
    for (uint32_t i = 0; i < PIXELS; i++) {
        const uint32_t bits = (uint32_t)next_bits(random);
        const uint32_t by_stretch[] = {0x417fffff, 0xc17fffff, (bits & 0x87ffffff) | 0x38000000,
                                       bits & 0xfeffffff, 0};
        weights[i] = type == VKHIST_WEIGHTS_F32 ? by_stretch[i / 70000 % 5]
                     : i / 70000 % 2            ? bits
                                                : UINT32_MAX;
    }
    return weights;
}

static void expect_same_bits(const struct harness *harness, vkhist_desc desc, struct inputs inputs)
{
    struct results reference = cpu_results(&desc, inputs);
    struct results first = results_of(harness->context, &desc, inputs);
    static const vkhist_strategy strategies[] = {VKHIST_STRATEGY_AUTO, VKHIST_STRATEGY_GLOBAL,
                                                 VKHIST_STRATEGY_PARTITION};
    for (size_t i = 0; i < COUNT_OF(strategies); i++) {
        desc.strategy = strategies[i];
        desc.max_scratch_size = 4 << 20;
        if (!can_count(harness->context, &desc))
            continue;
        struct results got = results_recorded(harness, harness->context, &desc, inputs,
                                              (struct placement){.scratch_offset = 48});
        assert_true(memcmp(got.arrays.sums, first.arrays.sums, got.arrays.sums_size) == 0);
        expect_results(got, &reference, vkhist_strategy_name(desc.strategy));
    }
    free_results(&first);
    free_results(&reference);
}

static void every_strategy_gives_the_same_bits(void **state)
{
    static const struct {
        vkhist_weights type;
        uint32_t bins, channels;
    } cases[] = {{VKHIST_WEIGHTS_F32, 9, 1},   {VKHIST_WEIGHTS_F32, 20000, 2},
                 {VKHIST_WEIGHTS_U32, 200, 2}, {VKHIST_WEIGHTS_U32, 65535, 1},
                 {VKHIST_WEIGHTS_U16, 3, 1},   {VKHIST_WEIGHTS_U8, 3000, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!in_part(i))
            continue;
        struct random random = seeded(i);
        uint16_t *samples = crowded_samples(&random, cases[i].bins);
        uint32_t *weights = hard_weights(&random, cases[i].type);
        expect_same_bits(*state,
                         *VKHIST_DESC(.type = VKHIST_U16, .channels = cases[i].channels, .hi = cases[i].bins,
                                      .bins = cases[i].bins, .weights = cases[i].type, .width = PIXELS),
                         (struct inputs){samples, NULL, weights});
        free(samples);
        free(weights);
    }
}

/* In floats, the sum would stop growing at 2^21. */
static void many_equal_weights_lose_nothing(void **state)
{
    enum {
        LENGTH = 1 << 22,
        TIMES = 1 << 6
    };
    if (!in_part(0))
        skip();
    const struct harness *harness = *state;
    float *weights = allocate(sizeof(float[LENGTH]));
    uint8_t *samples = allocate(LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        weights[i] = 0.1F;
    const double weight = weights[0];
    check_sums(results_recorded(harness, harness->context,
                                VKHIST_DESC(.hi = 1, .weights = VKHIST_WEIGHTS_F32, .width = LENGTH),
                                (struct inputs){samples, NULL, weights},
                                (struct placement){.accumulations = TIMES - 1}),
               (double[][2]){{0x1p28 * weight, 0x1p28 * weight * weight}});
    free(weights);
    free(samples);
}

/* A word of shared memory holds a count of 4095, and 4112 of the largest bytes. So many bins leave few
 * copies. */
static void small_weights_carry_out_of_their_words(void **state)
{
    enum {
        LENGTH = 1 << 22
    };
    const struct harness *harness = *state;
    uint8_t *samples = allocate(LENGTH);
    void *weights = memset(allocate(sizeof(uint16_t[LENGTH])), 0xff, sizeof(uint16_t[LENGTH]));
    for (uint32_t size = 1; size <= 2; size++) {
        const vkhist_desc desc = {.type = VKHIST_U8,
                                  .width = LENGTH,
                                  .bins = 500 / size,
                                  .weights = size == 1 ? VKHIST_WEIGHTS_U8 : VKHIST_WEIGHTS_U16};
        const struct inputs inputs = {samples, NULL, weights};
        struct results expected = cpu_results(&desc, inputs);
        expect_results(results_recorded(harness, harness->context, &desc, inputs, (struct placement){0}),
                       &expected, "small weights");
        free_results(&expected);
    }
    free(weights);
    free(samples);
}

/* Twice, since a meter must leave its tally clear. */
static void a_meter_sums_small_weights_without_their_squares(void **state)
{
    enum {
        LENGTH = 70000
    };
    const struct harness *harness = *state;
    struct random random = seeded(1);
    uint8_t *samples = random_bytes(&random, LENGTH);
    uint16_t *weights = random_bytes(&random, sizeof(uint16_t[LENGTH]));
    memset(samples, 200, LENGTH - 300);
    memset(weights, 0xff, sizeof(uint16_t[LENGTH - 1000]));
    struct harness_buffer inputs[] = {buffer_with(harness, samples, LENGTH),
                                      buffer_with(harness, weights, sizeof(uint16_t[LENGTH])),
                                      buffer_with(harness, NULL, sizeof(vkhist_exposure))};
    for (uint32_t i = 0; i < 4; i++) {
        vkhist_desc desc = {.width = LENGTH,
                            .weights = i < 2 ? VKHIST_WEIGHTS_U8 : VKHIST_WEIGHTS_U16,
                            .tile_columns = 1 + i % 2,
                            .bins = 40,
                            .lo = -9,
                            .hi = -0.5,
                            .flags = VKHIST_STOPS | VKHIST_LINEAR | VKHIST_SRGB};
        struct results expected = cpu_results(&desc, (struct inputs){samples, NULL, weights});
        desc.operation = VKHIST_EXPOSURE;
        desc.strategy = i == 3 ? VKHIST_STRATEGY_GLOBAL : VKHIST_STRATEGY_AUTO;
        struct bound bound = bind_to(harness, harness->context, &desc,
                                     *VKHIST_BUFFERS(.samples = harness_whole(&inputs[0]),
                                                     .weights = harness_whole(&inputs[1]),
                                                     .exposure = harness_whole(&inputs[2])));
        assert_true(harness_begin(harness));
        for (int round = 0; round < 2; round++) {
            harness_barrier(harness);
            expect_ok(vkhist_record_exposure(bound.binding, harness->cmd, NULL));
        }
        assert_true(harness_run(harness));
        const vkhist_sums *sums = results_at(&bound, bound.info.sums_offset);
        for (size_t bin = 0; bin < bound.info.histograms * desc.bins; bin++) {
            const vkhist_sums *should = &expected.arrays.sums[bin];
            const vkhist_sums only_sum = {.sumw = should->sumw, .exact_sumw = {should->exact_sumw[0]}};
            assert_memory_equal(&sums[bin + bin / desc.bins * 3], &only_sum, sizeof only_sum);
        }
        unbind(harness, &bound);
        free_results(&expected);
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        harness_buffer_destroy(harness, &inputs[i]);
    free(weights);
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_bins_weight_does_not_erase_anothers),
        cmocka_unit_test(weights_that_are_not_finite_stay_in_their_bins),
        cmocka_unit_test(f64_weights_are_not_rounded_and_need_a_blocking_call),
        cmocka_unit_test(a_device_rounds_each_sum_once),
        cmocka_unit_test(every_strategy_gives_the_same_bits),
        cmocka_unit_test(many_equal_weights_lose_nothing),
        cmocka_unit_test(small_weights_carry_out_of_their_words),
        cmocka_unit_test(a_meter_sums_small_weights_without_their_squares),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
