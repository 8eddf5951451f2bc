/* Random mixes of every feature, through both calls, against the CPU. */
#include "support/mixes.h"
#include "support/recorded.h"

static void run_mix(const struct harness *harness, vkhist_context *context, uint64_t seed)
{
    struct random random = seeded(seed);
    struct mix *mix = new_mix(&random, 150, 90);
    vkhist_desc *desc = &mix->desc;
    const struct inputs inputs = {mix->samples, mix->mask, mix->weights};
    struct results expected = cpu_results(desc, inputs);
    vkhist_info info = {0};
    desc->strategy = nth_strategy(seed);
    if (vkhist_get_info(context, desc, &info).code == VKHIST_UNSUPPORTED ||
        info.strategy == VKHIST_STRATEGY_CPU)
        desc->strategy = VKHIST_STRATEGY_AUTO;

    const struct placement placement = {.samples_offset = next_below(&random, 40),
                                        .counts_offset = 4 * (seed % 5)};
    expect_results(results_of(context, desc, inputs), &expected, "blocking");
    if (info_of(context, desc).strategy == VKHIST_STRATEGY_CPU)
        context = harness->context;
    expect_results(results_recorded(harness, context, desc, inputs, placement), &expected, "recorded");
    free_results(&expected);
    free_mix(mix);
}

static void features_combine(void **state)
{
    const struct harness *harness = *state;
    EACH_SEED (seed, 0, costly_seeds(70))
        run_mix(harness, harness->context, seed);
}

/* Pieces and chunks then cut through rows, tiles and images. */
static void features_combine_on_the_least_device_in_small_pieces(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *small = NULL;
    expect_ok(vkhist_import(&harness->vulkan,
                            VKHIST_OPTIONS(.max_workgroup_size = 128, .max_shared_size = 16384,
                                           .max_buffer_range = 40000, .chunk_size = 1777),
                            &small));
    EACH_SEED (seed, 1000, 1000 + costly_seeds(50))
        run_mix(harness, small, seed);
    vkhist_destroy(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(features_combine),
        cmocka_unit_test(features_combine_on_the_least_device_in_small_pieces),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
