/* Scratch memory: how much a plan asks for, the caller's cap, and the caller's buffer. */
#include "support/random.h"
#include "support/recorded.h"

#include <stdlib.h>

#define MIB (1U << 20)
#define BINS 300000

static vkhist_desc many_bins(uint64_t width, vkhist_strategy strategy, uint32_t max_scratch_size)
{
    return *VKHIST_DESC(.type = VKHIST_U32, .bins = BINS, .hi = BINS, .width = width, .strategy = strategy,
                        .max_scratch_size = max_scratch_size);
}

static uint32_t *noise(const struct harness *harness, const vkhist_desc *desc)
{
    struct random random = seeded(desc->width);
    size_t size = (size_t)info_of(harness->context, desc).samples_size;
    uint32_t *samples = allocate(size);
    for (size_t i = 0; i < size / sizeof *samples; i++)
        samples[i] = next_below(&random, BINS + 100);
    return samples;
}

static void the_size_is_bounded_whatever_the_input(void **state)
{
    const struct harness *harness = *state;
    for (uint64_t width = 1; width < UINT64_C(1) << 50; width *= 7) {
        vkhist_desc desc = many_bins(width, VKHIST_STRATEGY_PARTITION, 0);
        assert_in_range(info_of(harness->context, &desc).scratch_size, 1, 256 * MIB);
        desc.max_scratch_size = 3 * MIB;
        assert_in_range(info_of(harness->context, &desc).scratch_size, 1, 3 * MIB);
        desc = many_bins(width, VKHIST_STRATEGY_AUTO, VKHIST_NO_SCRATCH);
        assert_int_equal(info_of(harness->context, &desc).scratch_size, 0);
    }
}

static void ordinary_pictures_need_none(void **state)
{
    const struct harness *harness = *state;
    assert_int_equal(info_of(harness->context, VKHIST_DESC(.channels = 4, .width = 1 << 28)).scratch_size, 0);
    const vkhist_desc *raw_14_bit = VKHIST_DESC(.type = VKHIST_U16, .bins = 1 << 14, .width = 1 << 28);
    assert_int_equal(info_of(harness->context, raw_14_bit).scratch_size, 0);
}

/* The smaller caps cut the input into many pieces, which take turns with the queues. */
static void every_cap_gives_the_same_counts(void **state)
{
    const struct harness *harness = *state;
    const vkhist_desc cases[] = {
        many_bins(5000000, VKHIST_STRATEGY_AUTO, 0),
        many_bins(5000000, VKHIST_STRATEGY_AUTO, VKHIST_NO_SCRATCH),
        many_bins(5000000, VKHIST_STRATEGY_PARTITION, 6 * MIB),
        many_bins(5000000, VKHIST_STRATEGY_PARTITION, MIB),
    };
    uint32_t *samples = noise(harness, cases);
    for (const vkhist_desc *desc = cases; desc < cases + COUNT_OF(cases); desc++) {
        if (!in_part((uint64_t)(desc - cases)))
            continue;
        trying("at most %u bytes", desc->max_scratch_size);
        expect_reference(count_recorded(harness, harness->context, desc, samples, (struct placement){0}),
                         desc, samples);
        expect_reference(count_with(harness->context, desc, samples), desc, samples);
    }
    free(samples);
}

static void the_callers_buffer_may_hold_anything_at_any_aligned_offset(void **state)
{
    const struct harness *harness = *state;
    vkhist_desc desc = many_bins(1001, VKHIST_STRATEGY_PARTITION, MIB);
    desc.height = 700;
    desc.pitch = 4100;
    uint32_t *samples = noise(harness, &desc);
    for (uint64_t offset = 16; offset < 1000; offset *= 5) {
        struct placement placement = {.scratch_offset = offset};
        expect_reference(count_recorded(harness, harness->context, &desc, samples, placement), &desc,
                         samples);
    }
    free(samples);
}

/* Three channels' counts take two passes at this range, and it bounds the scratch too. */
static void the_scratch_keeps_within_the_buffer_range(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.max_buffer_range = 3 * MIB / 2), &context));
    vkhist_desc desc = many_bins(700001, VKHIST_STRATEGY_PARTITION, 0);
    desc.channels = 3;
    desc.bins /= 2;
    uint32_t *samples = noise(harness, &desc);
    assert_in_range(info_of(context, &desc).scratch_size, 1, 3 * MIB / 2);
    expect_reference(count_recorded(harness, context, &desc, samples, (struct placement){0}), &desc, samples);
    free(samples);
    vkhist_destroy(context);
}

static void too_little_or_misplaced_scratch_is_refused(void **state)
{
    const struct harness *harness = *state;
    vkhist_plan *plan = NULL;
    vkhist_desc desc = many_bins(100, VKHIST_STRATEGY_PARTITION, VKHIST_NO_SCRATCH);
    expect_error(vkhist_plan_create(harness->context, &desc, &plan), VKHIST_UNSUPPORTED,
                 "desc.max_scratch_size is 1");

    struct harness_buffer buffer;
    desc.max_scratch_size = 0;
    assert_true(harness_buffer_create(harness, &buffer, UINT64_C(5) * MIB, false));
    expect_ok(vkhist_plan_create(harness->context, &desc, &plan));
    const uint64_t size = info_of(harness->context, &desc).scratch_size;
    const struct {
        uint64_t offset, range;
        const char *words;
    } cases[] = {
        {UINT64_C(4) * MIB, size - 1, "buffers.scratch.range"},
        {UINT64_C(4) * MIB + 4, size, "multiple of 16"},
        {MIB - 16, size, "buffers.scratch and buffers.counts overlap"},
        {384, size, "buffers.scratch and buffers.samples overlap"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_binding *binding = NULL;
        const vkhist_buffers *buffers =
            VKHIST_BUFFERS(.samples = {buffer.handle, 0, 400},
                           .counts = {buffer.handle, MIB, UINT64_C(3) * MIB},
                           .scratch = {buffer.handle, cases[i].offset, cases[i].range});
        expect_error(vkhist_binding_create(plan, buffers, &binding), VKHIST_INVALID, cases[i].words);
    }
    vkhist_plan_destroy(plan);
    harness_buffer_destroy(harness, &buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_size_is_bounded_whatever_the_input),
        cmocka_unit_test(ordinary_pictures_need_none),
        cmocka_unit_test(every_cap_gives_the_same_counts),
        cmocka_unit_test(the_callers_buffer_may_hold_anything_at_any_aligned_offset),
        cmocka_unit_test(the_scratch_keeps_within_the_buffer_range),
        cmocka_unit_test(too_little_or_misplaced_scratch_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
