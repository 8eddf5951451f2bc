/* The blocking calls bound the work in one submission, whatever the input and the chunk size. */
#include "desc/check.h"
#include "policy/submissions.h"
#include "support/spy/spy.h"

#include <stdlib.h>

#define MOST_BYTES (1 << 27)

static void costly_pixels_come_in_shorter_chunks(void **state)
{
    (void)state;
    const struct {
        vkhist_desc desc;
        uint64_t integrated, discrete;
    } cases[] = {
        {{.width = 1U << 31}, 1 << 26, 1 << 27},
        {{.width = 1U << 31, .channels = 4}, 1 << 24, 1 << 25},
        {{.width = 1U << 31, .channels = 4, .weights = VKHIST_WEIGHTS_U8}, 1 << 21, 1 << 23},
        {{.width = 1U << 31, .flags = VKHIST_STATS, .weights = VKHIST_WEIGHTS_U8}, 1 << 22, 1 << 24},
        {{.width = 1, .images = 1 << 27, .bins = 1}, (1 << 26) / 1025, (1 << 28) / 1025},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct problem problem;
        struct geometry geometry;
        expect_ok(vkhist_desc_check(&cases[i].desc, &problem, &geometry));
        assert_int_equal(vkhist_chunk_pixels(&(vkhist_facts){.kind = VKHIST_DEVICE_INTEGRATED}, &problem,
                                             &geometry, MOST_BYTES),
                         cases[i].integrated);
        assert_int_equal(vkhist_chunk_pixels(&(vkhist_facts){.kind = VKHIST_DEVICE_DISCRETE}, &problem,
                                             &geometry, MOST_BYTES),
                         cases[i].discrete);
    }
}

static void a_correction_is_bounded_in_pixels_and_in_tables(void **state)
{
    (void)state;
    const vkhist_facts integrated = {.kind = VKHIST_DEVICE_INTEGRATED};
    const struct {
        vkhist_desc desc;
        bool in_time;
    } cases[] = {
        {{.width = 8192, .height = 8192, .channels = 4, .operation = VKHIST_CLAHE}, true},
        {{.type = VKHIST_U16,
          .width = 8192,
          .height = 8192,
          .channels = 4,
          .flags = VKHIST_MASKED,
          .operation = VKHIST_LEVELS},
         false},
        {{.width = 8192, .height = 8193, .operation = VKHIST_EQUALIZE}, false},
        {{.width = 512, .height = 512, .tile_columns = 256, .tile_rows = 256, .operation = VKHIST_CLAHE},
         false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct problem problem;
        struct geometry geometry;
        expect_ok(vkhist_desc_check(&cases[i].desc, &problem, &geometry));
        assert_int_equal(vkhist_corrects_in_time(&integrated, &problem, &geometry), cases[i].in_time);
    }
}

static void the_calls_keep_to_those_bounds(void **state)
{
    const struct harness *harness = *state;
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.chunk_size = MOST_BYTES, .max_workgroup_size = 128),
                            &context));
    enum {
        CELLS = 1 << 16
    };
    uint8_t *pixels = allocate(CELLS);
    const vkhist_desc *desc =
        VKHIST_DESC(.width = 1, .images = CELLS, .bins = 1, .strategy = VKHIST_STRATEGY_GLOBAL);
    struct results results = results_of(context, desc, (struct inputs){.samples = pixels});
    assert_int_equal(results.arrays.counts[CELLS - 1], 1);
    assert_int_equal(spied.submissions, harness->facts.kind == VKHIST_DEVICE_DISCRETE ? 1 : 2);
    free_results(&results);

    /* Its results would fit in the least buffer range, so only the bound hands it to the CPU. */
    spied.submissions = 0;
    if (harness->facts.kind != VKHIST_DEVICE_DISCRETE)
        expect_ok(vkhist_correct(context,
                                 VKHIST_DESC(.width = 256, .height = 210, .tile_columns = 256,
                                             .tile_rows = 210, .operation = VKHIST_CLAHE),
                                 VKHIST_ARRAYS(.samples = pixels, .samples_size = CELLS), NULL, pixels,
                                 CELLS));
    assert_int_equal(spied.submissions, 0);
    free(pixels);
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costly_pixels_come_in_shorter_chunks),
        cmocka_unit_test(a_correction_is_bounded_in_pixels_and_in_tables),
        cmocka_unit_test(the_calls_keep_to_those_bounds),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
