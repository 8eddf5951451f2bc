/* Vulkan's limits and valid-usage rules that a roomy device hides. This runs on the "awkward" device of
 * support/simulator/devices.c, where the simulator or the validation layer stops at any breach. */
#include "support/random.h"
#include "support/spy/spy.h"

#include <stdlib.h>
#include <string.h>

static const struct harness *awkward(void **state)
{
    const struct harness *harness = *state;
    if (!strstr(harness->facts.name, " as awkward"))
        fail_with("the device is not simulated: run the tests with scripts/test");
    return harness;
}

/* Uploads must also pass over the cached types: one is not coherent, and the other needs a feature. */
static void a_table_that_is_larger_than_the_mappable_heap_goes_elsewhere(void **state)
{
    const float samples[] = {0.1F, 0.25F, 0.9F, 7};
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_F32, .width = 4, .bins = 100000, .hi = 3);
    assert_in_range(info_of(awkward(state)->context, desc).state_size, 1 << 17, UINT32_MAX);
    expect_reference(count_with(awkward(state)->context, desc, samples), desc, samples);
}

static void no_buffer_passes_the_largest_allocation(void **state)
{
    vkhist_context *context = awkward(state)->context;
    const uint64_t most = facts_of(context).max_allocation_size;
    assert_int_equal(facts_of(context).max_buffer_range, most);
    const uint32_t samples[4] = {0};
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U32, .channels = 4, .width = 1, .bins = (uint32_t)(most / 8));
    expect_reference(count_with(context, desc, samples), desc, samples);
    desc = VKHIST_DESC(.type = VKHIST_U32, .width = 1U << 31, .bins = 1 << 18,
                       .strategy = VKHIST_STRATEGY_PARTITION);
    assert_in_range(info_of(context, desc).scratch_size, 1, most);
}

static void four_storage_buffers_do_for_vectors_at_any_offset(void **state)
{
    const struct harness *harness = awkward(state);
    struct random random = seeded(1);
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U16, .width = 3000, .strategy = VKHIST_STRATEGY_PARTITION);
    void *samples = random_bytes(&random, 6000);
    const struct placement placement = {.samples_offset = 254, .counts_offset = 252, .scratch_offset = 240};
    expect_reference(count_recorded(harness, harness->context, desc, samples, placement), desc, samples);
    free(samples);
    vkhist_plan *plan = NULL;
    expect_error(vkhist_plan_create(harness->context, VKHIST_DESC(.width = 9, .flags = VKHIST_MASKED), &plan),
                 VKHIST_UNSUPPORTED, "6 storage buffers");
}

/* The simulator shows the host stale bytes until it invalidates them. */
static void results_are_read_from_cached_memory_that_is_not_coherent(void **state)
{
    const vkhist_vulkan vulkan = spied_vulkan(awkward(state));
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    const vkhist_desc *desc = VKHIST_DESC(.width = 3);
    for (uint8_t round = 1; round <= 2; round++) {
        const uint8_t samples[] = {100, (uint8_t)(100 + 10 * round), 150};
        expect_reference(count_with(context, desc, samples), desc, samples);
        assert_int_equal(spied.invalidations, 2 * round - 1);
        uint8_t corrected[3];
        expect_ok(vkhist_correct(context, VKHIST_DESC(.width = 3, .operation = VKHIST_LEVELS),
                                 VKHIST_ARRAYS(.samples = samples, .samples_size = 3), NULL, corrected, 3));
        assert_memory_equal(corrected, ((uint8_t[]){0, (uint8_t)(51 * round), 255}), 3);
        assert_int_equal(spied.invalidations, 2 * round);
    }
    vkhist_destroy(context);
}

static void with_no_subgroup_operations_their_strategy_is_refused_by_name(void **state)
{
    vkhist_context *context = awkward(state)->context;
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_U16, .bins = 4000, .width = 100000);
    assert_int_equal(info_of(context, &desc).strategy, VKHIST_STRATEGY_PRIVATE);
    desc.strategy = VKHIST_STRATEGY_SUBGROUP;
    vkhist_plan *plan = NULL;
    expect_error(vkhist_plan_create(context, &desc, &plan), VKHIST_UNSUPPORTED,
                 "the subgroup strategy needs");
}

static void a_queue_with_no_timestamps_cannot_be_tuned(void **state)
{
    char profile[VKHIST_MAX_PROFILE_SIZE];
    expect_error(vkhist_tune(awkward(state)->context, profile, sizeof profile), VKHIST_UNSUPPORTED,
                 "no timestamps");
}

static void a_queue_family_that_the_device_lacks_is_refused(void **state)
{
    vkhist_vulkan vulkan = awkward(state)->vulkan;
    vulkan.queue_family = 31;
    vkhist_context *context = NULL;
    expect_error(vkhist_import(&vulkan, NULL, &context), VKHIST_INVALID, "vulkan.queue_family is 31");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_that_is_larger_than_the_mappable_heap_goes_elsewhere),
        cmocka_unit_test(no_buffer_passes_the_largest_allocation),
        cmocka_unit_test(four_storage_buffers_do_for_vectors_at_any_offset),
        cmocka_unit_test(results_are_read_from_cached_memory_that_is_not_coherent),
        cmocka_unit_test(with_no_subgroup_operations_their_strategy_is_refused_by_name),
        cmocka_unit_test(a_queue_with_no_timestamps_cannot_be_tuned),
        cmocka_unit_test(a_queue_family_that_the_device_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
