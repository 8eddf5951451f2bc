/* Every type in every kind of bins, with samples on, just under and just over the edges. */
#include "support/recorded.h"
#include "support/values.h"

#include <stdlib.h>

enum {
    SAMPLES = 3001,
    FEW_BINS = 900
};

struct trial {
    vkhist_desc desc;
    double *edges;
    unsigned char *samples;
};

static struct trial new_trial(uint64_t seed, vkhist_type type, uint32_t most_bins)
{
    struct random random = seeded(seed * TYPES + type);
    const uint32_t bins = 1 + next_below(&random, next_below(&random, 3) ? most_bins : 5);
    struct trial trial = {.edges = allocate(sizeof(double) * (bins + 1)),
                          .samples = allocate(sizeof(double[SAMPLES]))};
    const vkhist_axis axis = random_axis(&random, type, bins, trial.edges);
    trial.desc = *VKHIST_DESC(.type = type, .bins = axis.bins, .flags = axis.flags, .lo = axis.lo,
                              .hi = axis.hi, .edges = axis.edges, .width = SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        store_bits(type, trial.samples + i * vkhist_type_size(type),
                   random_sample(&random, type, trial.edges, axis.bins));
    return trial;
}

static void run_trial(const struct harness *harness, struct trial trial, const uint8_t *mask)
{
    const struct inputs inputs = {trial.samples, mask, NULL};
    trial.desc.flags |= mask ? VKHIST_MASKED : 0;
    struct results expected = cpu_results(&trial.desc, inputs);
    expect_results(results_recorded(harness, harness->context, &trial.desc, inputs, (struct placement){0}),
                   &expected, "recorded");
    free_results(&expected);
    free(trial.edges);
    free(trial.samples);
}

static void run_trials(const struct harness *harness, uint64_t seeds, uint32_t most_bins,
                       vkhist_strategy strategy, const uint8_t *mask)
{
    for (vkhist_type type = 0; type < TYPES; type++) {
        for (uint64_t seed = 0; seed < costly_seeds(seeds) && in_part(type + seeds); seed++) {
            struct trial trial = new_trial(seed + most_bins, type, most_bins);
            trial.desc.strategy = strategy;
            run_trial(harness, trial, mask);
        }
    }
}

static void few_bins_are_exact(void **state)
{
    run_trials(*state, 400, 100, VKHIST_STRATEGY_AUTO, NULL);
}

static void many_bins_are_exact(void **state)
{
    run_trials(*state, 25, 300000, VKHIST_STRATEGY_GLOBAL, NULL);
}

static void the_kernels_that_read_pixels_are_exact_too(void **state)
{
    static uint8_t mask[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        mask[i] = (uint8_t)(i % 11);
    run_trials(*state, 200, FEW_BINS, VKHIST_STRATEGY_GLOBAL, mask);
}

static void the_most_bins_are_exact_for_floats(void **state)
{
    if (!in_part(3))
        skip();
    struct random random = seeded(1);
    struct trial trial = {.desc = *VKHIST_DESC(.type = VKHIST_F32, .bins = VKHIST_MAX_BINS - 1, .lo = -0.1,
                                               .hi = 0.7, .width = SAMPLES),
                          .edges = allocate(sizeof(double) * VKHIST_MAX_BINS),
                          .samples = allocate(sizeof(float[SAMPLES]))};
    const vkhist_info info = info_of(((const struct harness *)*state)->context, &trial.desc);
    expect_ok(vkhist_get_edges(&info.axes[0], trial.edges, sizeof(double) * VKHIST_MAX_BINS));
    for (size_t i = 0; i < SAMPLES; i++)
        store_bits(VKHIST_F32, trial.samples + 4 * i,
                   random_sample(&random, VKHIST_F32, trial.edges, info.bins));
    run_trial(*state, trial, NULL);
}

/* The samples sit at the edges of a range that two of them span, so the device must find those very edges. */
static void run_automatic(const struct harness *harness, uint64_t seed, vkhist_type type, uint32_t flags)
{
    struct random random = seeded(seed * TYPES + type);
    const uint32_t size = vkhist_type_size(type);
    const uint32_t bins = 1 + next_below(&random, flags ? 20 : FEW_BINS);
    struct trial trial = {.desc = *VKHIST_DESC(.type = type, .bins = bins, .flags = flags | VKHIST_AUTO_RANGE,
                                               .strategy = VKHIST_STRATEGY_GLOBAL, .width = 2),
                          .edges = allocate(sizeof(double) * (bins + 1)),
                          .samples = allocate(sizeof(double[SAMPLES]))};
    const uint64_t first = bits_near(type, random_value(&random, type));
    const uint64_t others[] = {first, first + next_below(&random, 3000),
                               bits_near(type, random_value(&random, type))};
    store_bits(type, trial.samples, first);
    store_bits(type, trial.samples + size, others[seed % 6 < 2 ? seed % 6 : 2]);

    struct results spanned = cpu_results(&trial.desc, (struct inputs){.samples = trial.samples});
    const vkhist_range range = spanned.arrays.ranges[0];
    free_results(&spanned);
    expect_ok(vkhist_get_edges(&(vkhist_axis){bins, flags, range.lo, range.hi, NULL}, trial.edges,
                               sizeof(double) * (bins + 1)));
    for (uint32_t edge = 1; edge < bins && seed % 6 != 0; edge++) {
        for (uint64_t step = 0; step < 3; step++)
            store_bits(type, trial.samples + size * trial.desc.width++,
                       bits_near(type, trial.edges[edge]) + step - 1);
    }
    run_trial(harness, trial, NULL);
}

static void the_device_finds_the_hosts_automatic_bins(void **state)
{
    for (vkhist_type type = 0; type < TYPES; type++) {
        for (uint64_t seed = 0; seed < 200 && in_part(type); seed++)
            run_automatic(*state, seed, type, seed < 140 ? 0 : VKHIST_LOG);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_bins_are_exact),
        cmocka_unit_test(many_bins_are_exact),
        cmocka_unit_test(the_kernels_that_read_pixels_are_exact_too),
        cmocka_unit_test(the_most_bins_are_exact_for_floats),
        cmocka_unit_test(the_device_finds_the_hosts_automatic_bins),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
