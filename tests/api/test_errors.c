/* Wrong arguments are refused with a message that names the field. */
#include "support/recorded.h"

#include <math.h>

static void wrong_descriptions_are_refused(void **state)
{
    const struct harness *harness = *state;
    const struct {
        const vkhist_desc *desc;
        const char *words;
    } cases[] = {
        {NULL, "desc is NULL"},
        {&(vkhist_desc){.width = 1}, "desc.struct_size is 0"},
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
        {VKHIST_DESC(.weights = (vkhist_weights)9), "desc.weights"},
        {VKHIST_DESC(.flags = VKHIST_ACCUMULATE), "desc.flags has 0x1"},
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

static void structs_of_a_later_release_work_while_their_new_fields_are_zero(void **state)
{
    const struct harness *harness = *state;
    struct {
        vkhist_desc known;
        uint64_t added;
    } desc = {{.struct_size = sizeof desc, .bins = 9}, 0};
    struct {
        vkhist_info known;
        uint64_t added;
    } info = {{.struct_size = sizeof info}, 7};
    expect_ok(vkhist_get_info(harness->context, &desc.known, &info.known));
    assert_true(info.known.bins == 9 && info.known.struct_size == sizeof info && info.added == 0);
    desc.added = 1;
    expect_error(vkhist_get_info(harness->context, &desc.known, &info.known), VKHIST_UNSUPPORTED,
                 "does not have");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_descriptions_are_refused),
        cmocka_unit_test(wrong_arrays_are_refused_and_left_alone),
        cmocka_unit_test(each_feature_needs_its_arrays),
        cmocka_unit_test(wrong_buffers_are_refused),
        cmocka_unit_test(wrong_options_are_refused),
        cmocka_unit_test(what_a_context_cannot_do_is_refused),
        cmocka_unit_test(structs_of_a_later_release_work_while_their_new_fields_are_zero),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
