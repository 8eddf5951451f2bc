/* A named device counts what passes its buffer range, in slices. */
#include "support/random.h"
#include "support/support.h"

#include <stdlib.h>

#define SMALL_RANGE 16384

static void expect_sliced(vkhist_context *context, const vkhist_desc *desc, struct inputs inputs)
{
    assert_int_equal(info_of(context, desc).strategy, VKHIST_STRATEGY_CPU);
    struct results expected = cpu_results(desc, inputs);
    struct results got = new_results(context, desc, inputs);
    vkhist_strategy ran = VKHIST_STRATEGY_CPU;
    got.arrays.strategy = &ran;
    expect_ok(vkhist_count(context, desc, &got.arrays));
    assert_int_not_equal(ran, VKHIST_STRATEGY_CPU);
    expect_results(got, &expected, "in slices");
    free_results(&expected);
}

static void each_way_of_slicing(void **state)
{
    (void)state;
    static const vkhist_axis unlike[] = {{3, 0, 0, 6e4, NULL}, {2500, VKHIST_CLOSED, 99, 6e4, NULL}};
    static const vkhist_axis wide[] = {{40, VKHIST_CLAMP, 9e3, 6e4, NULL}, {150, VKHIST_LOG, 99, 6e4, NULL}};
    static const struct {
        const char *name;
        vkhist_desc desc;
    } cases[] = {
        {"images", {.images = 5, .bins = 700}},
        {"rows of tiles", {.images = 2, .tile_columns = 3, .tile_rows = 7, .bins = 200}},
        {"tiles", {.tile_columns = 7, .tile_rows = 2, .bins = 700, .region = {3, 2, 41, 17}}},
        {"statistics", {.tile_columns = 25, .tile_rows = 4, .flags = VKHIST_STATS_ONLY}},
        {"unlike bins", {.images = 2, .axes = unlike, .flags = VKHIST_STATS}},
        {"weights",
         {.bins = 500, .lo = 7e3, .hi = 6e4, .flags = VKHIST_CLAMP, .weights = VKHIST_WEIGHTS_F32}},
        {"the first axis of joint bins", {.axes = wide, .flags = VKHIST_JOINT}},
        {"their last axis", {.axes = unlike, .flags = VKHIST_JOINT}},
    };
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_buffer_range = SMALL_RANGE));
    struct random random = seeded(1);
    void *noise = random_bytes(&random, sizeof(uint16_t[5][30][50][2]));
    EACH_SEED (index, 0, COUNT_OF(cases)) {
        trying("%s", cases[index].name);
        vkhist_desc desc = cases[index].desc;
        desc.type = VKHIST_U16;
        desc.channels = 2;
        desc.width = 50;
        desc.height = 30;
        expect_sliced(context, &desc, (struct inputs){noise, NULL, desc.weights ? noise : NULL});
    }
    free(noise);
    vkhist_destroy(context);
}

static void an_empty_input_takes_no_slice_and_says_so(void **state)
{
    (void)state;
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_buffer_range = SMALL_RANGE));
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_U16);
    struct results got = new_results(context, desc, (struct inputs){0});
    vkhist_strategy ran = VKHIST_STRATEGY_AUTO;
    got.arrays.strategy = &ran;
    expect_ok(vkhist_count(context, desc, &got.arrays));
    assert_int_equal(ran, VKHIST_STRATEGY_CPU);
    assert_int_equal(got.arrays.counts[0], 0);
    free_results(&got);
    vkhist_destroy(context);
}

static void a_batch_of_600_pictures_and_a_million_weighted_bins(void **state)
{
    (void)state;
    const vkhist_desc descs[] = {
        {.type = VKHIST_U16, .width = 16, .height = 16, .images = 600},
        {.type = VKHIST_F32,
         .width = 9999,
         .bins = 1 << 20,
         .lo = -1,
         .hi = 1,
         .weights = VKHIST_WEIGHTS_F32},
    };
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_buffer_range = 1 << 27));
    struct random random = seeded(2);
    void *noise = random_bytes(&random, sizeof(uint16_t[600][16][16]));
    EACH_SEED (index, 2, 2 + COUNT_OF(descs))
        expect_sliced(context, &descs[index - 2],
                      (struct inputs){noise, NULL, descs[index - 2].weights ? noise : NULL});
    free(noise);
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_slicing),
        cmocka_unit_test(an_empty_input_takes_no_slice_and_says_so),
        cmocka_unit_test(a_batch_of_600_pictures_and_a_million_weighted_bins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
