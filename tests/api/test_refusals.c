/* Wrong descriptions, settings and bindings of images and operations are refused by name. */
#include "support/bound.h"

#include <math.h>

#define RGBA8 .format = VK_FORMAT_R8G8B8A8_UNORM
#define SELECT(value) .selected = 1, .select = {VKHIST_##value}

static void a_wrong_description_is_refused(void **state)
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
        {{.operation = 7}, "desc.operation is 7"},
        {{.operation = VKHIST_EXPOSURE, .lo = 0, .hi = 1}, "VKHIST_STOPS"},
        {{.operation = VKHIST_EXPOSURE, .channels = 2, .selected = 2}, "one channel"},
        {{.operation = VKHIST_EXPOSURE, .images = 4097, .bins = 2}, "takes 4096 histograms"},
        {{.operation = VKHIST_EQUALIZE, .type = VKHIST_F32}, "u8 or u16"},
        {{.operation = VKHIST_EQUALIZE, .bins = 64}, "a bin for each value"},
        {{.operation = VKHIST_EQUALIZE, .tile_rows = 2}, "VKHIST_CLAHE"},
        {{.operation = VKHIST_EQUALIZE, .weights = VKHIST_WEIGHTS_U8}, "desc.weights"},
        {{.operation = VKHIST_EQUALIZE, .width = 65536, .height = 65536}, "2^32"},
        {{.operation = VKHIST_LEVELS, .format = VK_FORMAT_R8_UINT}, "UNORM or SRGB"},
        {{.operation = VKHIST_LEVELS, .channels = 4, .selected = 1, .select = {3}}, "alpha"},
        {{.operation = VKHIST_CLAHE, .flags = VKHIST_MASKED}, "VKHIST_MASKED"},
        {{.flags = VKHIST_OTSU, .bins = 65537}, "limit with VKHIST_OTSU is 65536"},
        {{.flags = VKHIST_CUMULATIVE | VKHIST_COUNTS_64}, "VKHIST_COUNTS_64"},
        {{.fractions = &half}, "need each other"},
        {{.fractions = &two, .fraction_count = 1}, "desc.fractions[0] is 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_desc desc = cases[i].desc;
        desc.struct_size = sizeof desc;
        vkhist_plan *plan = NULL;
        const bool is_valid = i < 2 || desc.strategy != VKHIST_STRATEGY_AUTO;
        expect_error(vkhist_plan_create(((struct harness *)*state)->context, &desc, &plan),
                     is_valid ? VKHIST_UNSUPPORTED : VKHIST_INVALID, cases[i].words);
    }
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
    METER("metering.darkest", .darkest = 3);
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

static void a_binding_takes_just_what_its_plan_needs(void **state)
{
    const struct harness *harness = *state;
    struct harness_buffer counts = buffer_with(harness, NULL, 8192);
    struct harness_buffer other = buffer_with(harness, NULL, 64);
    struct harness_image image =
        image_with(harness, (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, 1, 1, .texel_size = 4}, "RGBA");
    const VkDescriptorBufferInfo small = all_of(&other);
    const struct {
        vkhist_desc desc;
        vkhist_buffers buffers;
        const char *words;
    } cases[] = {
        {{RGBA8}, {0}, "buffers.image is null"},
        {{RGBA8}, {.image = image.view, .samples = small}, "buffers.samples is set"},
        {{RGBA8}, {.image = image.view, .weights_image = image.view}, "buffers.weights_image is set"},
        {{RGBA8}, {.image = image.view, .state = small}, "buffers.state_mapping is null"},
        {{RGBA8},
         {.image = image.view, .state = small, .state_mapping = other.mapped},
         "buffers.state.range"},
        {{0}, {.samples = small, .image = image.view}, "buffers.image is set"},
        {{0}, {.samples = small, .output = small}, "buffers.output is set"},
        {{0}, {.samples = small, .flags = 2}, "buffers.flags"},
        {{.operation = VKHIST_EXPOSURE}, {.samples = small}, "buffers.exposure.buffer is null"},
        {{.operation = VKHIST_EXPOSURE}, {.samples = small, .exposure = all_of(&counts)}, "overlap"},
        {{.operation = VKHIST_MATCH}, {.samples = small, .target = small}, "buffers.target.range"},
        {{.operation = VKHIST_MATCH},
         {.samples = small, .output_image = image.view},
         "buffers.output_image is set"},
        {{.operation = VKHIST_LEVELS},
         {.samples = small, .output = small},
         "buffers.output and buffers.samples overlap"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_desc desc = cases[i].desc;
        vkhist_buffers buffers = cases[i].buffers;
        desc.struct_size = sizeof desc;
        desc.width = 1;
        buffers.struct_size = sizeof buffers;
        buffers.counts = all_of(&counts);
        vkhist_plan *plan = NULL;
        vkhist_binding *binding = NULL;
        expect_ok(vkhist_plan_create(harness->context, &desc, &plan));
        expect_error(vkhist_binding_create(plan, &buffers, &binding), VKHIST_INVALID, cases[i].words);
        vkhist_plan_destroy(plan);
    }
    harness_image_destroy(harness, &image);
    harness_buffer_destroy(harness, &other);
    harness_buffer_destroy(harness, &counts);
}

static void each_kind_of_binding_has_its_own_call(void **state)
{
    const struct harness *harness = *state;
    struct bound levels = bind_to(harness, harness->context, VKHIST_DESC(.operation = VKHIST_LEVELS),
                                  *VKHIST_BUFFERS(.flags = 0));
    struct bound plain =
        bind_to(harness, harness->context, VKHIST_DESC(.width = 0), *VKHIST_BUFFERS(.flags = 0));
    expect_error(vkhist_record(levels.binding, harness->cmd, 0), VKHIST_INVALID, "vkhist_record_correction");
    expect_error(vkhist_record_exposure(levels.binding, harness->cmd, NULL), VKHIST_INVALID,
                 "not VKHIST_EXPOSURE");
    expect_error(vkhist_record_correction(plain.binding, harness->cmd, NULL), VKHIST_INVALID,
                 "not a correction");
    expect_error(
        vkhist_record_correction(levels.binding, harness->cmd, VKHIST_CORRECTION(.target = &(uint64_t){0})),
        VKHIST_INVALID, "buffers.target");
    unbind(harness, &plain);
    unbind(harness, &levels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_description_is_refused),
        cmocka_unit_test(wrong_settings_leave_the_results_alone),
        cmocka_unit_test(a_binding_takes_just_what_its_plan_needs),
        cmocka_unit_test(each_kind_of_binding_has_its_own_call),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
