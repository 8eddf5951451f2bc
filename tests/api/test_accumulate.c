/* Results that stay on the device from one recording to the next, and results that are merged. */
#include "support/bound.h"

#include <string.h>

/* The later part has the extremes' high words, and the earlier has larger low words. */
static const double samples[] = {
    0x1.00000ffffffffp0, 0x1.8000000000001p1, 2, 0x1.8000100000000p1, 0x1p-1, -7};
static const float weights[] = {1, 0.5F, -3, 1e-20F, 1e20F, 8};

#define FIRST_PART 3

static vkhist_desc desc_of(uint64_t first, uint64_t length)
{
    return *VKHIST_DESC(.type = VKHIST_F64, .bins = 2, .hi = 4, .weights = VKHIST_WEIGHTS_F32,
                        .flags = VKHIST_STATS | VKHIST_COUNTS_64, .width = COUNT_OF(samples),
                        .region = {first, 0, length, 1});
}

static const struct inputs inputs = {samples, NULL, weights};

static void record_part(const struct harness *harness, const vkhist_desc desc,
                        const struct harness_buffer *input, const struct harness_buffer *counts,
                        uint32_t flags)
{
    vkhist_binding *binding = NULL;
    expect_ok(plan_and_bind(harness->context, &desc,
                            VKHIST_BUFFERS(.samples = harness_whole(input),
                                           .weights = {input->handle, sizeof samples, sizeof weights},
                                           .counts = harness_whole(counts)),
                            &binding));
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record(binding, harness->cmd, flags));
    assert_true(harness_run(harness));
    vkhist_binding_destroy(binding);
}

static void two_bindings_add_up_and_counts_pass_32_bits(void **state)
{
    const struct harness *harness = *state;
    const vkhist_desc whole = desc_of(0, COUNT_OF(samples));
    struct harness_buffer input;
    struct harness_buffer counts;
    assert_true(harness_buffer_create(harness, &input, sizeof samples + sizeof weights, true));
    assert_true(
        harness_buffer_create(harness, &counts, info_of(harness->context, &whole).device_counts_size, true));
    memcpy(input.mapped, samples, sizeof samples);
    memcpy((char *)input.mapped + sizeof samples, weights, sizeof weights);

    record_part(harness, desc_of(0, FIRST_PART), &input, &counts, 0);
    *(uint64_t *)counts.mapped += UINT32_MAX - 1;
    record_part(harness, desc_of(FIRST_PART, COUNT_OF(samples) - FIRST_PART), &input, &counts,
                VKHIST_ACCUMULATE);

    struct results expected = cpu_results(&whole, inputs);
    struct results got = new_results(harness->context, &whole, inputs);
    read_recorded(counts.mapped, &whole, &got);
    assert_int_equal(got.arrays.counts[0], UINT64_C(1) << 32);
    got.arrays.counts[0] -= UINT32_MAX - 1;
    expect_results(got, &expected, "accumulated");
    free_results(&expected);
    harness_buffer_destroy(harness, &input);
    harness_buffer_destroy(harness, &counts);
}

static void blocking_calls_add_up_and_so_do_merged_results(void **state)
{
    const struct harness *harness = *state;
    const vkhist_desc parts[] = {desc_of(0, FIRST_PART), desc_of(FIRST_PART, COUNT_OF(samples) - FIRST_PART)};
    const vkhist_desc whole = desc_of(0, COUNT_OF(samples));
    struct results expected = cpu_results(&whole, inputs);

    struct results total = results_of(harness->context, &parts[1], inputs);
    total.arrays.flags = VKHIST_ACCUMULATE;
    expect_ok(vkhist_count(harness->context, &parts[0], &total.arrays));
    expect_results(total, &expected, "accumulated");

    total = results_of(harness->context, &parts[0], inputs);
    struct results part = cpu_results(&parts[1], inputs);
    expect_ok(vkhist_merge(&whole, &total.arrays, &part.arrays));
    expect_results(total, &expected, "merged");
    free_results(&part);
    free_results(&expected);
}

static void an_automatic_range_does_not_accumulate(void **state)
{
    const struct harness *harness = *state;
    struct harness_buffer counts;
    vkhist_binding *binding = NULL;
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_F32);
    assert_true(
        harness_buffer_create(harness, &counts, info_of(harness->context, desc).device_counts_size, false));
    expect_ok(
        plan_and_bind(harness->context, desc, VKHIST_BUFFERS(.counts = harness_whole(&counts)), &binding));
    expect_error(vkhist_record(binding, harness->cmd, VKHIST_ACCUMULATE), VKHIST_INVALID, "automatic");
    expect_error(vkhist_merge(desc, VKHIST_ARRAYS(.flags = 0), VKHIST_ARRAYS(.flags = 0)), VKHIST_INVALID,
                 "automatic");
    vkhist_binding_destroy(binding);
    harness_buffer_destroy(harness, &counts);
}

static void expect_saturation(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                              const struct harness_buffer *input)
{
    struct bound bound = bind_to(
        harness, context, desc,
        *VKHIST_BUFFERS(.samples = harness_whole(input),
                        .weights = desc->weights ? harness_whole(input) : (VkDescriptorBufferInfo){0}));
    uint32_t *counts = (uint32_t *)results_at(&bound, 0) + (size_t)bound.info.stride * (desc->channels - 1);
    run_bound(harness, &bound, 0);
    counts[0] = UINT32_MAX - 2500;
    counts[7] = UINT32_MAX - 7;
    counts[bound.info.above] = UINT32_MAX - 1;
    static const uint32_t expected[] = {UINT32_MAX - 1501, UINT32_MAX - 502, UINT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        run_bound(harness, &bound, VKHIST_ACCUMULATE);
        assert_int_equal(counts[0], expected[i]);
        assert_true(counts[1] == 0 && counts[7] == UINT32_MAX - 7 && counts[bound.info.above] == UINT32_MAX);
    }
    run_bound(harness, &bound, 0);
    assert_true(counts[0] == 999 && counts[7] == 0 && counts[bound.info.above] == 1);
    unbind(harness, &bound);
}

/* Of 1000 pixels, one is above the bins, and the others in the first. */
static void counts_of_32_bits_stop_at_their_most(void **state)
{
    const struct harness *harness = *state;
    static const uint16_t pixels[1000][2] = {{60000, 60000}};
    struct harness_buffer input = buffer_with(harness, pixels, sizeof pixels);
    vkhist_desc desc = {.type = VKHIST_U16, .channels = 2, .width = 1000, .hi = 900};
    EACH_STRATEGY (strategy) {
        trying("%s", vkhist_strategy_name(strategy));
        desc.strategy = strategy;
        if (can_count(harness->context, &desc))
            expect_saturation(harness, harness->context, &desc, &input);
    }
    desc.strategy = VKHIST_STRATEGY_AUTO;
    vkhist_context *narrow = NULL;
    expect_ok(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.max_buffer_range = 4096), &narrow));
    expect_saturation(harness, narrow, &desc, &input);
    vkhist_destroy(narrow);
    desc.weights = VKHIST_WEIGHTS_U8;
    expect_saturation(harness, harness->context, &desc, &input);
    harness_buffer_destroy(harness, &input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bindings_add_up_and_counts_pass_32_bits),
        cmocka_unit_test(blocking_calls_add_up_and_so_do_merged_results),
        cmocka_unit_test(an_automatic_range_does_not_accumulate),
        cmocka_unit_test(counts_of_32_bits_stop_at_their_most),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
