/* Batches, tiles, regions, masks and joint histograms, with counts worked out by hand. */
#include "support/recorded.h"

#include <stdlib.h>

static void each_row_may_have_its_own_histogram(void **state)
{
    const uint8_t rows[] = {0, 1, 1, 2, 2, 0};
    const struct counted expected = {2, 3, (uint64_t[]){1, 2, 0, 1, 0, 2}, {{0}}};
    expect_everywhere(*state, *VKHIST_DESC(.hi = 3, .width = 3, .images = 2), rows, 1, &expected);
    expect_everywhere(*state, *VKHIST_DESC(.hi = 3, .width = 3, .height = 2, .tile_rows = 2), rows, 1,
                      &expected);
}

static void tiles_that_do_not_divide_the_region_start_at_the_floor(void **state)
{
    const uint8_t pixels[] = {9, 9, 9, 9, 9, 9, 9, 0, 0, 1, 1, 1, 9, 0, 1, 1, 0, 0};
    expect_everywhere(
        *state, *VKHIST_DESC(.hi = 2, .width = 6, .height = 3, .region = {1, 1, 5, 2}, .tile_columns = 2),
        pixels, 0, &(struct counted){2, 2, (uint64_t[]){3, 1, 2, 4}, {{0}}});
}

static void a_mask_has_its_own_pitches(void **state)
{
    const uint8_t images[] = {0, 1, 9, 2, 3, 9, 9, 3, 2, 9, 1, 0};
    const uint8_t mask[] = {1, 0, 7, 7, 0, 255, 7, 7, 7, 0, 2, 7, 7, 3, 0};
    on_every_path(*state,
                  *VKHIST_DESC(.hi = 4, .width = 2, .height = 2, .pitch = 3, .images = 2, .image_pitch = 7,
                               .flags = VKHIST_MASKED, .mask_pitch = 4, .mask_image_pitch = 9),
                  (struct inputs){images, mask, NULL}, (struct placement){.samples_offset = 3}, check_counted,
                  &(struct counted){2, 4, (uint64_t[]){1, 0, 0, 1, 0, 1, 1, 0}, {{0}}});
}

static void selected_channels_have_their_own_bins(void **state)
{
    const uint8_t pixels[] = {1, 50, 7, 3, 50, 9};
    const vkhist_axis axes[] = {{.bins = 1, .hi = 8}, {.bins = 3, .edges = (double[]){0, 1, 2, 4}}};
    expect_everywhere(*state,
                      *VKHIST_DESC(.channels = 3, .selected = 2, .select = {2, 0}, .axes = axes, .width = 2),
                      pixels, 0, &(struct counted){2, 3, (uint64_t[]){1, 0, 0, 0, 1, 1}, {{.above = 1}}});
}

static void a_joint_pixel_that_is_outside_counts_once(void **state)
{
    const int8_t pixels[] = {0, 2, 1, 0, 1, 0, -1, 0, -1, 3, 2, 1};
    const vkhist_axis axes[] = {{.hi = 2}, {.hi = 3}};
    expect_everywhere(
        *state,
        *VKHIST_DESC(.type = VKHIST_S8, .channels = 2, .flags = VKHIST_JOINT, .axes = axes, .width = 6),
        pixels, 0, &(struct counted){1, 6, (uint64_t[]){0, 0, 1, 2, 0, 0}, {{.below = 1, .above = 2}}});
}

static void a_batch_may_have_more_images_than_a_grid_has_rows(void **state)
{
    enum {
        IMAGES = 70001
    };
    const struct harness *harness = *state;
    uint8_t *samples = allocate(IMAGES);
    for (size_t i = 0; i < IMAGES; i++)
        samples[i] = (uint8_t)(i % 3);
    struct results got = results_recorded(
        harness, harness->context,
        VKHIST_DESC(.hi = 3, .width = 1, .images = IMAGES, .strategy = VKHIST_STRATEGY_GLOBAL),
        (struct inputs){.samples = samples}, (struct placement){0});
    for (size_t i = 0; i < (size_t)3 * IMAGES; i++)
        assert_int_equal(got.arrays.counts[i], i % 3 == i / 3 % 3);
    free_results(&got);
    free(samples);
}

/* Long enough for an invocation to reach its bound on loops, with a long search for every sample. */
static void a_large_masked_input_loses_no_pixel(void **state)
{
    enum {
        PIXELS = 1 << 21
    };
    const struct harness *harness = *state;
    uint32_t *samples = allocate(sizeof(uint32_t[PIXELS][4]));
    for (uint32_t i = 0; i < 4 * PIXELS; i++)
        samples[i] = i * 0x9e3779b1U >> i % 29;
    const struct inputs inputs = {samples, (const uint8_t *)samples, NULL};
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_U32, .channels = 4, .bins = 20000, .lo = 1, .hi = 0x1p32,
                                    .flags = VKHIST_LOG | VKHIST_MASKED, .width = PIXELS);
    struct results expected = cpu_results(&desc, inputs);
    for (desc.strategy = VKHIST_STRATEGY_PACKED; desc.strategy <= VKHIST_STRATEGY_PARTITION; desc.strategy++)
        expect_results(results_recorded(harness, harness->context, &desc, inputs, (struct placement){0}),
                       &expected, "recorded");
    free_results(&expected);
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_may_have_its_own_histogram),
        cmocka_unit_test(tiles_that_do_not_divide_the_region_start_at_the_floor),
        cmocka_unit_test(a_mask_has_its_own_pitches),
        cmocka_unit_test(selected_channels_have_their_own_bins),
        cmocka_unit_test(a_joint_pixel_that_is_outside_counts_once),
        cmocka_unit_test(a_batch_may_have_more_images_than_a_grid_has_rows),
        cmocka_unit_test(a_large_masked_input_loses_no_pixel),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
