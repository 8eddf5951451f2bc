/* Wrong options, arrays and settings are refused by name, and change none of the caller's memory. */
#include "support/recorded.h"

#include <math.h>

#define RGBA8 .format = VK_FORMAT_R8G8B8A8_UNORM

static void wrong_options_are_refused(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *context = NULL;
    expect_error(vkhist_create(VKHIST_OPTIONS(.name = "x"), &context), VKHIST_INVALID, "VKHIST_PICK_NAME");
    expect_error(vkhist_create(VKHIST_OPTIONS(.index = 1), &context), VKHIST_INVALID, "VKHIST_PICK_INDEX");
    expect_error(vkhist_create(VKHIST_OPTIONS(.max_shared_size = 100), &context), VKHIST_INVALID,
                 "at least 16384");
    expect_error(vkhist_create(VKHIST_OPTIONS(.chunk_size = 1), &context), VKHIST_INVALID,
                 "options.chunk_size");
    expect_error(vkhist_create(NULL, NULL), VKHIST_INVALID, "context is NULL");
    expect_error(
        vkhist_import(VKHIST_VULKAN(.get_instance_proc_addr = vkGetInstanceProcAddr), NULL, &context),
        VKHIST_INVALID, "vulkan.instance");
    expect_error(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &context),
                 VKHIST_INVALID, "options.pick");
}

static void wrong_arrays_are_refused_and_left_alone(void **state)
{
    const struct harness *harness = *state;
    const uint8_t samples[4] = {0};
    uint64_t counts[2] = {7, 7};
    const struct {
        const vkhist_arrays *arrays;
        const char *words;
    } cases[] = {
        {NULL, "arrays is NULL"},
        {VKHIST_ARRAYS(.samples_size = 4, .counts = counts, .counts_size = 16), "arrays.samples is NULL"},
        {VKHIST_ARRAYS(.samples = samples, .samples_size = 4, .counts_size = 16), "arrays.counts is NULL"},
        {VKHIST_ARRAYS(.samples = samples, .samples_size = 3, .counts = counts, .counts_size = 16),
         "spans 4 bytes"},
        {VKHIST_ARRAYS(.samples = samples, .samples_size = 4, .counts = counts, .counts_size = 15),
         "take 16 bytes"},
        {VKHIST_ARRAYS(.flags = 2, .samples = samples, .samples_size = 4, .counts = counts,
                       .counts_size = 16),
         "arrays.flags"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_count(harness->context, VKHIST_DESC(.bins = 2, .width = 4), cases[i].arrays),
                     VKHIST_INVALID, cases[i].words);
    assert_true(counts[0] == 7 && counts[1] == 7);
}

static void each_feature_needs_its_arrays(void **state)
{
    const struct harness *harness = *state;
    const uint8_t bytes[4] = {0};
    const vkhist_desc *desc =
        VKHIST_DESC(.bins = 2, .width = 4, .tile_columns = 2, .weights = VKHIST_WEIGHTS_U8,
                    .flags = VKHIST_MASKED | VKHIST_STATS);
    struct results whole = new_results(harness->context, desc, (struct inputs){bytes, bytes, bytes});
    vkhist_arrays arrays = whole.arrays;
    const struct {
        size_t *size;
        const char *words;
    } cases[] = {
        {&arrays.mask_size, "arrays.mask_size is 3"},
        {&arrays.weights_size, "arrays.weights_size is 3"},
        {&arrays.outside_size, "arrays.outside_size"},
        {&arrays.sums_size, "arrays.sums_size"},
        {&arrays.outside_sums_size, "arrays.outside_sums_size"},
        {&arrays.stats_size, "arrays.stats_size"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arrays = whole.arrays;
        --*cases[i].size;
        expect_error(vkhist_count(harness->context, desc, &arrays), VKHIST_INVALID, cases[i].words);
    }
    arrays = whole.arrays;
    expect_error(vkhist_count(harness->context, VKHIST_DESC(.bins = 2), &arrays), VKHIST_INVALID,
                 "VKHIST_MASKED");
    arrays.mask = NULL;
    expect_error(vkhist_count(harness->context, VKHIST_DESC(.bins = 2), &arrays), VKHIST_INVALID,
                 "desc.weights");
    arrays.flags = VKHIST_ACCUMULATE;
    expect_error(vkhist_count(harness->context, VKHIST_DESC(.type = VKHIST_F32), &arrays), VKHIST_INVALID,
                 "automatic");
    free_results(&whole);
}

static void wrong_settings_leave_the_results_alone(void **state)
{
    vkhist_context *context = ((struct harness *)*state)->context;
    uint8_t pixels[4] = {1, 2, 3, 4};
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = pixels, .samples_size = 3);
    vkhist_exposure exposure = {.frames = 9};
#define METER(words, ...)                                                                                    \
    expect_error(                                                                                            \
        vkhist_meter(context, VKHIST_DESC(.width = 3), arrays, VKHIST_METERING(__VA_ARGS__), &exposure),     \
        VKHIST_INVALID, words)
    METER("metering.flags", .flags = 1);
    METER("metering.seconds", .seconds = -1);
    METER("metering.seconds", .seconds = NAN);
    METER("low < high", .low = 0.9F, .high = 0.1F);
    METER("low < high", .high = 90);
    METER("darken_speed is -1", .darken_speed = -1);
    METER("metering.darkest", .darkest = 3, .brightest = 2);
    METER("metering.darkest is 3", .darkest = 3, .brightest = VKHIST_ZERO_STOPS);
    METER("metering.darkest", .brightest = NAN);
    METER("metering.compensation", .compensation = INFINITY);
    assert_int_equal(exposure.frames, 9);

    static const uint64_t huge[256] = {UINT32_MAX, 1};
#define CORRECT(words, kind, output, size, ...)                                                              \
    expect_error(vkhist_correct(context, VKHIST_DESC(.width = 3, .operation = (kind)), arrays,               \
                                VKHIST_CORRECTION(__VA_ARGS__), output, size),                               \
                 VKHIST_INVALID, words)
    CORRECT("needs a correction", VKHIST_EXPOSURE, pixels, 3, .clip = 0);
    CORRECT("correction.shadows", VKHIST_LEVELS, pixels, 3, .shadows = 0.5, .highlights = 0.5);
    CORRECT("correction.clip", VKHIST_CLAHE, pixels, 3, .clip = -1);
    CORRECT("correction.target is NULL", VKHIST_MATCH, pixels, 3, .clip = 0);
    CORRECT("correction.target_size", VKHIST_MATCH, pixels, 3, .target = huge, .target_size = 256);
    CORRECT("2^32", VKHIST_MATCH, pixels, 3, .target = huge, .target_size = sizeof huge);
    CORRECT("output is NULL", VKHIST_LEVELS, NULL, 3, .clip = 0);
    CORRECT("output_size is 2", VKHIST_LEVELS, pixels, 2, .clip = 0);
    CORRECT("overlaps", VKHIST_LEVELS, pixels + 1, 3, .clip = 0);
    assert_memory_equal(pixels, "\1\2\3\4", 4);
    expect_error(vkhist_count(context, VKHIST_DESC(.operation = VKHIST_LEVELS), arrays), VKHIST_INVALID,
                 "vkhist_correct");
    expect_error(vkhist_count(context, VKHIST_DESC(RGBA8), arrays), VKHIST_INVALID, "is for a plan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_options_are_refused),
        cmocka_unit_test(wrong_arrays_are_refused_and_left_alone),
        cmocka_unit_test(each_feature_needs_its_arrays),
        cmocka_unit_test(wrong_settings_leave_the_results_alone),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
