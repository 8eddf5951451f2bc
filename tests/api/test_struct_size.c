/* A struct_size is 0 or the struct's sizeof. */
#include "support/recorded.h"

static void zeroed_structs_are_accepted(void **state)
{
    const struct harness *harness = *state;
    const uint8_t samples[3] = {0, 200, 255};
    uint64_t counts[2];
    const vkhist_desc desc = {.bins = 2, .width = 3};
    vkhist_context *context = NULL;
    expect_ok(vkhist_create(&(vkhist_options){.pick = VKHIST_PICK_CPU}, &context));
    expect_ok(vkhist_count(
        context, &desc,
        &(vkhist_arrays){.samples = samples, .samples_size = 3, .counts = counts, .counts_size = 16}));
    assert_true(counts[0] == 1 && counts[1] == 2);
    vkhist_destroy(context);

    vkhist_info info = {0};
    vkhist_facts facts = {0};
    vkhist_vulkan vulkan = {0};
    expect_ok(vkhist_get_info(harness->context, &desc, &info));
    expect_ok(vkhist_get_facts(harness->context, &facts));
    expect_ok(vkhist_get_vulkan(harness->context, &vulkan));
    assert_true(info.bins == 2 && info.struct_size == sizeof info);
    assert_true(facts.kind == harness->facts.kind && facts.struct_size == sizeof facts);
    assert_true(vulkan.device == harness->vulkan.device && vulkan.struct_size == sizeof vulkan);
}

/* A struct of this type whose size is off by `error`. */
#define SIZED(type) (&(type){.struct_size = (uint32_t)((int)sizeof(type) + error)})

static void a_shorter_or_longer_struct_is_refused(void **state)
{
    vkhist_context *context = ((struct harness *)*state)->context;
    const vkhist_desc *desc = VKHIST_DESC(.bins = 1);
    const vkhist_desc *levels = VKHIST_DESC(.operation = VKHIST_LEVELS);
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.flags = 0);
    vkhist_plan *plan = NULL;
    expect_ok(vkhist_plan_create(context, desc, &plan));
    for (int error = -8; error <= 8; error += 16) {
        const struct {
            vkhist_status status;
            const char *words;
        } cases[] = {
            {vkhist_create(SIZED(vkhist_options), &(vkhist_context *){NULL}), "options.struct_size"},
            {vkhist_import(SIZED(vkhist_vulkan), NULL, &(vkhist_context *){NULL}), "vulkan.struct_size"},
            {vkhist_get_vulkan(context, SIZED(vkhist_vulkan)), "vulkan.struct_size"},
            {vkhist_get_facts(context, SIZED(vkhist_facts)), "facts.struct_size"},
            {vkhist_list_devices(SIZED(vkhist_facts), 1, &(uint32_t){0}), "facts.struct_size"},
            {vkhist_get_info(context, SIZED(vkhist_desc), &(vkhist_info){0}), "desc.struct_size"},
            {vkhist_get_info(context, desc, SIZED(vkhist_info)), "info.struct_size"},
            {vkhist_count(context, desc, SIZED(vkhist_arrays)), "arrays.struct_size"},
            {vkhist_merge(desc, arrays, SIZED(vkhist_arrays)), "part.struct_size"},
            {vkhist_meter(context, desc, arrays, SIZED(vkhist_metering), &(vkhist_exposure){0}),
             "metering.struct_size"},
            {vkhist_correct(context, levels, arrays, SIZED(vkhist_correction), NULL, 0),
             "correction.struct_size"},
            {vkhist_get_info(context, VKHIST_DESC(.transform = SIZED(vkhist_transform)), &(vkhist_info){0}),
             "transform.struct_size"},
            {vkhist_draw(context, VKHIST_DESC(.operation = VKHIST_DRAW_HISTOGRAM), arrays,
                         SIZED(vkhist_scope), NULL, 0),
             "scope.struct_size"},
            {vkhist_recorded_merge(arrays, SIZED(vkhist_recorded)), "recorded.struct_size"},
            {vkhist_quantiles(SIZED(vkhist_histogram), NULL, NULL, 0), "histogram.struct_size"},
            {vkhist_binding_create(plan, SIZED(vkhist_buffers), &(vkhist_binding *){NULL}),
             "buffers.struct_size"},
        };
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            expect_error(cases[i].status, VKHIST_INVALID, cases[i].words);
    }
    vkhist_plan_destroy(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_structs_are_accepted),
        cmocka_unit_test(a_shorter_or_longer_struct_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
