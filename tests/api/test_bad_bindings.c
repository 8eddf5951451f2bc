/* Buffers that do not suit their plan, and the wrong call for a binding, are refused by name. */
#include "support/bound.h"

#define RGBA8 .format = VK_FORMAT_R8G8B8A8_UNORM

static void wrong_buffers_are_refused(void **state)
{
    const struct harness *harness = *state;
    struct harness_buffer buffer;
    vkhist_plan *plan = NULL;
    assert_true(harness_buffer_create(harness, &buffer, 8192, false));
    expect_ok(vkhist_plan_create(harness->context, VKHIST_DESC(.width = 17), &plan));
    const VkDescriptorBufferInfo samples = {buffer.handle, 0, 20};
    const VkDescriptorBufferInfo counts = {buffer.handle, 4096, 4096};
    const struct {
        const vkhist_buffers *buffers;
        const char *words;
    } cases[] = {
        {VKHIST_BUFFERS(.counts = counts), "buffers.samples.buffer"},
        {VKHIST_BUFFERS(.samples = samples), "buffers.counts.buffer"},
        {VKHIST_BUFFERS(.samples = {buffer.handle, 0, 17}, .counts = counts),
         "20 bytes, to the end of a 32-bit word"},
        {VKHIST_BUFFERS(.samples = {buffer.handle, 0, VK_WHOLE_SIZE}, .counts = counts), "VK_WHOLE_SIZE"},
        {VKHIST_BUFFERS(.samples = samples, .counts = {buffer.handle, 4096, 1024}),
         "buffers.counts.range is 1024"},
        {VKHIST_BUFFERS(.samples = samples, .counts = {buffer.handle, 4098, 4000}), "multiple of 4"},
        {VKHIST_BUFFERS(.samples = samples, .counts = {buffer.handle, 16, 4096}), "overlap"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_binding *binding = NULL;
        expect_error(vkhist_binding_create(plan, cases[i].buffers, &binding), VKHIST_INVALID, cases[i].words);
    }
    expect_error(vkhist_record(NULL, harness->cmd, 0), VKHIST_INVALID, "binding is NULL");
    vkhist_plan_destroy(plan);
    harness_buffer_destroy(harness, &buffer);
}

static void a_binding_takes_just_what_its_plan_needs(void **state)
{
    const struct harness *harness = *state;
    struct harness_buffer counts = buffer_with(harness, NULL, 16384);
    struct harness_buffer other = buffer_with(harness, NULL, 64);
    struct harness_image image =
        image_with(harness, (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, 1, 1, .texel_size = 4}, "RGBA");
    const VkDescriptorBufferInfo small = harness_whole(&other);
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
        {{.operation = VKHIST_EXPOSURE}, {.samples = small, .exposure = harness_whole(&counts)}, "overlap"},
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
        desc.width = 1;
        buffers.counts = harness_whole(&counts);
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
        cmocka_unit_test(wrong_buffers_are_refused),
        cmocka_unit_test(a_binding_takes_just_what_its_plan_needs),
        cmocka_unit_test(each_kind_of_binding_has_its_own_call),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
