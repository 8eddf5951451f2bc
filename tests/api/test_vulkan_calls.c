/* Which Vulkan calls the library makes, and when. */
#include "support/spy/spy.h"

static vkhist_context *open_spied(const struct harness *harness)
{
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.chunk_size = 64), &context));
    return context;
}

static void a_new_range_or_shape_needs_no_new_pipeline(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc descs[] = {
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .width = 1 << 20),
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .lo = -0.3, .hi = 777.7, .width = 1 << 20),
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .width = 1921, .height = 1080, .pitch = 4001),
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        vkhist_plan *plan = NULL;
        expect_ok(vkhist_plan_create(context, &descs[i], &plan));
        vkhist_plan_destroy(plan);
        assert_int_equal(spied.pipelines, 2);
    }
    vkhist_destroy(context);
}

static const uint8_t zeros[640];

static void the_next_chunk_is_sent_without_waiting_for_the_last(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc *desc = VKHIST_DESC(.width = sizeof zeros);
    expect_reference(count_with(context, desc, zeros), desc, zeros);
    assert_int_equal(spied.submissions, 10);
    assert_in_range(spied.submissions_before_waiting, 2, 10);
    vkhist_destroy(context);
}

static void a_failure_half_way_leaves_the_arrays_and_the_context_intact(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc *desc = VKHIST_DESC(.bins = 1, .width = sizeof zeros);
    uint64_t count = 7;
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = zeros, .samples_size = sizeof zeros,
                                                .counts = &count, .counts_size = sizeof count);
    faults.submission = 5;
    expect_error(vkhist_count(context, desc, arrays), VKHIST_OUT_OF_MEMORY, "vkQueueSubmit");
    assert_int_equal(count, 7);
    expect_ok(vkhist_count(context, desc, arrays));
    assert_int_equal(count, sizeof zeros);
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_range_or_shape_needs_no_new_pipeline),
        cmocka_unit_test(the_next_chunk_is_sent_without_waiting_for_the_last),
        cmocka_unit_test(a_failure_half_way_leaves_the_arrays_and_the_context_intact),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
