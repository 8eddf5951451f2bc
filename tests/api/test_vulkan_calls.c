/* Which Vulkan calls the library makes, and when. */
#include "support/spy/spy.h"

#include <string.h>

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
        assert_int_equal(spied.pipelines, 3);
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

static void a_chunk_that_never_ran_is_a_lost_device(void **state)
{
    for (size_t submission = 1; submission <= 10; submission += 3) {
        vkhist_context *context = open_spied(*state);
        const vkhist_desc *desc = VKHIST_DESC(.bins = 1, .width = sizeof zeros);
        uint64_t count = 7;
        const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = zeros, .samples_size = sizeof zeros,
                                                    .counts = &count, .counts_size = sizeof count);
        faults.dropped_submission = submission;
        expect_error(vkhist_count(context, desc, arrays), VKHIST_DEVICE_LOST, "reset");
        expect_error(vkhist_count(context, desc, arrays), VKHIST_DEVICE_LOST, "destroy the context");
        assert_int_equal(count, 7);
        vkhist_destroy(context);
    }
}

struct outcome {
    uint64_t counts[256];
    vkhist_exposure exposure;
    uint8_t pixels[2];
};

static vkhist_status call(vkhist_context *context, vkhist_operation operation, struct outcome *to)
{
    const vkhist_desc *desc = VKHIST_DESC(.width = 2, .operation = operation);
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = "AB", .samples_size = 2, .counts = to->counts,
                                                .counts_size = sizeof to->counts);
    if (operation == VKHIST_COUNT_ONLY)
        return vkhist_count(context, desc, arrays);
    return operation == VKHIST_EXPOSURE ? vkhist_meter(context, desc, arrays, NULL, &to->exposure)
                                        : vkhist_correct(context, desc, arrays, NULL, to->pixels, 2);
}

/* The copy of the results still runs, as when a driver kills only the shaders. */
static void the_call_before_is_never_delivered_again(void **state)
{
    static const struct outcome untouched;
    for (vkhist_operation operation = VKHIST_COUNT_ONLY; operation <= VKHIST_EQUALIZE; operation++) {
        vkhist_context *context = open_spied(*state);
        struct outcome outcome = untouched;
        expect_ok(call(context, operation, &outcome));
        memset(&outcome, 0, sizeof outcome);
        faults.drops_dispatches = true;
        expect_error(call(context, operation, &outcome), VKHIST_DEVICE_LOST, "reset");
        assert_memory_equal(&outcome, &untouched, sizeof outcome);
        vkhist_destroy(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_range_or_shape_needs_no_new_pipeline),
        cmocka_unit_test(the_next_chunk_is_sent_without_waiting_for_the_last),
        cmocka_unit_test(a_failure_half_way_leaves_the_arrays_and_the_context_intact),
        cmocka_unit_test(a_chunk_that_never_ran_is_a_lost_device),
        cmocka_unit_test(the_call_before_is_never_delivered_again),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
