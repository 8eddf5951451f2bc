/* A vkhist_desc that is wrong, or that the context cannot serve, is refused with a message that names the
 * field. */
#include "support/recorded.h"

#include <math.h>
#include <stdlib.h>

#define RGBA8 .format = VK_FORMAT_R8G8B8A8_UNORM
#define SELECT(value) .selected = 1, .select = {VKHIST_##value}

static void wrong_bins_or_geometry_are_refused(void **state)
{
    const struct harness *harness = *state;
    const struct {
        const vkhist_desc *desc;
        const char *words;
    } cases[] = {
        {NULL, "desc is NULL"},
        {&(vkhist_desc){.struct_size = 8}, "desc.struct_size is 8"},
        {VKHIST_DESC(.type = (vkhist_type)99), "desc.type"},
        {VKHIST_DESC(.channels = 5), "desc.channels is 5; the limit is 4"},
        {VKHIST_DESC(.bins = VKHIST_MAX_BINS + 1), "the limit is 16777216"},
        {VKHIST_DESC(.hi = 1e9), "desc.bins is unset"},
        {VKHIST_DESC(.lo = 3, .hi = 3), "must be below desc.hi"},
        {VKHIST_DESC(.lo = 3), "must be below desc.hi"},
        {VKHIST_DESC(.lo = NAN, .hi = 3), "finite"},
        {VKHIST_DESC(.hi = INFINITY), "finite"},
        {VKHIST_DESC(.channels = 3, .width = 6, .height = 2, .pitch = 17), "at least a row's 18 bytes"},
        {VKHIST_DESC(.type = VKHIST_U32, .width = UINT64_C(1) << 62), "desc.width"},
        {VKHIST_DESC(.width = UINT64_C(1) << 32, .height = UINT64_C(1) << 32), "desc.height"},
        {VKHIST_DESC(.width = 1, .height = 2, .pitch = UINT64_MAX), "pitch"},
        {VKHIST_DESC(.strategy = VKHIST_STRATEGY_CPU), "desc.strategy"},
        {VKHIST_DESC(.strategy = (vkhist_strategy)99), "desc.strategy is 99"},
        {VKHIST_DESC(.weights = (vkhist_weights)9), "desc.weights"},
        {VKHIST_DESC(.flags = VKHIST_ACCUMULATE), "desc.flags has VKHIST_ACCUMULATE"},
        {VKHIST_DESC(.bins = 3, .edges = (double[]){0, 2, 1, 3}), "desc.edges[2] is 1, below"},
        {VKHIST_DESC(.bins = 3, .edges = (double[]){0, 1, 2, 2}), "desc.edges[3] is 2, the same"},
        {VKHIST_DESC(.bins = 1, .edges = (double[]){NAN, 1}), "desc.edges[0] is NaN"},
        {VKHIST_DESC(.edges = (double[]){0, 1}), "desc.bins is 0"},
        {VKHIST_DESC(.bins = 1, .hi = 5, .edges = (double[]){0, 1}), "cannot go with lo and hi"},
        {VKHIST_DESC(.flags = VKHIST_LOG, .hi = 5), "above 0"},
        {VKHIST_DESC(.flags = VKHIST_AUTO_RANGE, .hi = 5), "must be 0"},
        {VKHIST_DESC(.channels = 2, .axes = (vkhist_axis[]){{.bins = 1}, {.lo = 1}}), "desc.axes[1].lo"},
        {VKHIST_DESC(.bins = 2, .axes = &(vkhist_axis){.bins = 1}), "desc.axes cannot"},
        {VKHIST_DESC(.channels = 4, .flags = VKHIST_JOINT), "joint histogram"},
        {VKHIST_DESC(.channels = 2, .selected = 1, .select = {2}), "desc.select[0] is 2"},
        {VKHIST_DESC(.channels = 2, .select = {1}), "desc.selected is 0"},
        {VKHIST_DESC(.width = 4, .height = 4, .region = {1, 0, 4, 4}), "desc.region"},
        {VKHIST_DESC(.width = 4, .region = {2, 0, UINT64_MAX, 1}), "desc.region"},
        {VKHIST_DESC(.width = 4, .tile_columns = 5), "desc.tile_columns is 5"},
        {VKHIST_DESC(.tile_rows = VKHIST_MAX_TILES + 1), "the limit is 65536"},
        {VKHIST_DESC(.width = 4, .height = 2, .images = 2, .image_pitch = 7), "an image's 8 bytes"},
        {VKHIST_DESC(.width = 1, .images = 1 << 24), "counters"},
        {VKHIST_DESC(.width = 1 << 20, .images = UINT64_C(1) << 50), "desc.images"},
        {VKHIST_DESC(.flags = VKHIST_MASKED, .width = 4, .height = 2, .mask_pitch = 3),
         "desc.mask_pitch is 3"},
        {VKHIST_DESC(.weights_pitch = 4), "no such input"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_plan *plan = (vkhist_plan *)state;
        expect_error(vkhist_count(harness->context, cases[i].desc, VKHIST_ARRAYS(.flags = 0)), VKHIST_INVALID,
                     cases[i].words);
        expect_error(vkhist_plan_create(harness->context, cases[i].desc, &plan), VKHIST_INVALID,
                     cases[i].words);
        assert_null(plan);
    }
}

static void a_wrong_image_colour_or_operation_is_refused(void **state)
{
    static const double half = 0.5;
    static const double two = 2;
    static const struct {
        vkhist_desc desc;
        const char *words;
    } cases[] = {
        {{.format = VK_FORMAT_G8_B8R8_2PLANE_420_UNORM}, "one plane"},
        {{.format = VK_FORMAT_R64_SFLOAT}, "desc.format is 112"},
        {{RGBA8, .channels = 4}, "desc.format gives them"},
        {{RGBA8, .pitch = 64}, "no pitches"},
        {{RGBA8, .width = 65536}, "desc.width is 65536"},
        {{RGBA8, .level = 16}, "desc.level is 16"},
        {{RGBA8, .width = 9, .region = {5, 0, 5, 1}}, "desc.region"},
        {{RGBA8, .weights = VKHIST_WEIGHTS_U32}, "u8, u16 or f32"},
        {{RGBA8, .step = 2, .flags = VKHIST_MASKED}, "desc.step"},
        {{RGBA8, .strategy = VKHIST_STRATEGY_CACHE}, "does not read a VkImage"},
        {{.step = 2}, "need desc.format"},
        {{SELECT(CB)}, "is chroma"},
        {{SELECT(LUMA), .channels = 3, .type = VKHIST_S16}, "u8, u16, f16 or f32"},
        {{SELECT(LUMA), .format = VK_FORMAT_R5G6B5_UNORM_PACK16}, "unlike bits"},
        {{SELECT(LUMA), .channels = 3, .luma = 3}, "desc.luma is 3"},
        {{SELECT(LUMA), .channels = 3, .coefficients = {1, 1, 0}}, "add up to 2"},
        {{SELECT(LUMA), .channels = 3, .coefficients = {1, -1, 0}}, "desc.coefficients[1] is -1"},
        {{SELECT(CR), .channels = 3, .coefficients = {1, 0, 0}}, "chroma"},
        {{.type = VKHIST_U32, .flags = VKHIST_LINEAR}, "VKHIST_LINEAR"},
        {{.type = VKHIST_F32, .flags = VKHIST_SRGB}, "VKHIST_SRGB"},
        {{.flags = VKHIST_STOPS, .lo = 3, .hi = -3}, "stops must rise"},
        {{.operation = 99}, "desc.operation is 99"},
        {{.operation = VKHIST_EXPOSURE, .lo = 0, .hi = 1}, "VKHIST_STOPS"},
        {{.operation = VKHIST_EXPOSURE, .channels = 2, .selected = 2}, "one channel"},
        {{.operation = VKHIST_EXPOSURE, .images = 4097, .bins = 2}, "takes 4096 histograms"},
        {{.operation = VKHIST_EQUALIZE, .type = VKHIST_S32}, "u8, u16, s16, f16 or f32"},
        {{.operation = VKHIST_EQUALIZE, .bins = 64}, "chooses its bins"},
        {{.operation = VKHIST_EQUALIZE, .tile_rows = 2}, "VKHIST_CLAHE"},
        {{.operation = VKHIST_EQUALIZE, .weights = VKHIST_WEIGHTS_U8}, "desc.weights"},
        {{.operation = VKHIST_EQUALIZE, .width = 65536, .height = 65536}, "2^32"},
        {{.operation = VKHIST_LEVELS, .format = VK_FORMAT_R8_UINT}, "UNORM, SRGB"},
        {{.operation = VKHIST_LEVELS, .channels = 4, .selected = 1, .select = {3}}, "alpha"},
        {{.operation = VKHIST_CLAHE, .flags = VKHIST_STATS}, "VKHIST_STATS"},
        {{.bits = 12}, "desc.bits is 12"},
        {{.type = VKHIST_U16, .bits = 17}, "desc.bits is 17"},
        {{.type = VKHIST_S16, .bits = 12}, "desc.bits is 12"},
        {{.format = VK_FORMAT_A2B10G10R10_UNORM_PACK32, .bits = 12}, "a depth of its own"},
        {{.flags = VKHIST_SRGB | VKHIST_LINEAR_CODES}, "VKHIST_LINEAR_CODES"},
        {{.format = VK_FORMAT_R8G8B8A8_SRGB, .flags = VKHIST_LINEAR_CODES}, "VKHIST_LINEAR_CODES"},
        {{.flags = VKHIST_OTSU, .bins = 65537}, "limit with VKHIST_OTSU is 65536"},
        {{.flags = VKHIST_CUMULATIVE | VKHIST_COUNTS_64}, "VKHIST_COUNTS_64"},
        {{.fractions = &half}, "need each other"},
        {{.fractions = &two, .fraction_count = 1}, "desc.fractions[0] is 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vkhist_desc desc = cases[i].desc;
        vkhist_plan *plan = NULL;
        const bool is_valid = i < 2 || desc.strategy != VKHIST_STRATEGY_AUTO;
        expect_error(vkhist_plan_create(((struct harness *)*state)->context, &desc, &plan),
                     is_valid ? VKHIST_UNSUPPORTED : VKHIST_INVALID, cases[i].words);
    }
}

static void what_a_context_cannot_do_is_refused(void **state)
{
    const struct harness *harness = *state;
    vkhist_plan *plan = NULL;
    expect_error(vkhist_plan_create(harness->context, VKHIST_DESC(.width = 65536, .height = 65536), &plan),
                 VKHIST_INVALID, "4294967295");
    expect_error(
        vkhist_plan_create(harness->context, VKHIST_DESC(.flags = VKHIST_LOG, .bins = 1 << 20), &plan),
        VKHIST_INVALID, "524288");
    expect_error(vkhist_plan_create(
                     harness->context,
                     VKHIST_DESC(.weights = VKHIST_WEIGHTS_U8, .strategy = VKHIST_STRATEGY_PACKED), &plan),
                 VKHIST_UNSUPPORTED, "no weights");
    expect_error(vkhist_plan_create(harness->context,
                                    VKHIST_DESC(.images = 2, .strategy = VKHIST_STRATEGY_PARTITION), &plan),
                 VKHIST_UNSUPPORTED, "one image");

    vkhist_context *context = open_cpu();
    expect_error(vkhist_plan_create(context, VKHIST_DESC(.width = 1), &plan), VKHIST_UNSUPPORTED, "CPU");
    vkhist_destroy(context);

    vkhist_vulkan queueless = harness->vulkan;
    queueless.queue = VK_NULL_HANDLE;
    uint64_t count = 0;
    expect_ok(vkhist_import(&queueless, NULL, &context));
    expect_error(
        vkhist_count(context, VKHIST_DESC(.bins = 1), VKHIST_ARRAYS(.counts = &count, .counts_size = 8)),
        VKHIST_UNSUPPORTED, "vulkan.queue");
    vkhist_destroy(context);
}

static void too_many_tiles_for_a_buffer_range_are_named_as_the_cause(void **state)
{
    (void)state;
    enum {
        SIDE = 100
    };
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_buffer_range = 1 << 20));
    vkhist_desc desc = {
        .type = VKHIST_F64, .width = SIDE, .height = SIDE, .tile_columns = SIDE, .tile_rows = SIDE};
    vkhist_plan *plan = NULL;
    expect_error(vkhist_plan_create(context, &desc, &plan), VKHIST_UNSUPPORTED,
                 "desc.bins is 256 in 10000 histograms, for the channels of all the tiles");
    desc.flags = VKHIST_STATS_ONLY;
    expect_error(vkhist_plan_create(context, &desc, &plan), VKHIST_UNSUPPORTED,
                 "the statistics of 10000 tiles");
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_bins_or_geometry_are_refused),
        cmocka_unit_test(a_wrong_image_colour_or_operation_is_refused),
        cmocka_unit_test(what_a_context_cannot_do_is_refused),
        cmocka_unit_test(too_many_tiles_for_a_buffer_range_are_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
