/* Small inputs of signed and float samples that other histogram tools got wrong, with counts worked out by
 * hand. */
#include "support/recorded.h"

#include <math.h>

static void a_value_on_an_edge_is_in_the_bin_above(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_F64, .bins = 100, .hi = 200, .width = 3),
                      (double[]){56, 58, 60}, 4,
                      &(struct counted){1, 100, (uint64_t[100]){[28] = 1, [29] = 1, [30] = 1}, {{0}}});
}

static void whole_floats_get_their_own_bins(void **state)
{
    float samples[151];
    uint64_t ones[151];
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = (float)i;
        ones[i] = 1;
    }
    expect_everywhere(
        *state,
        *VKHIST_DESC(.type = VKHIST_F32, .bins = 151, .hi = 151, .flags = VKHIST_CLOSED, .width = 151),
        samples, 0, &(struct counted){1, 151, ones, {{0}}});
}

static void the_float_under_the_top_edge_is_in_the_last_bin(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_F32, .bins = 2, .hi = 7, .width = 1),
                      &(uint32_t){0x40dfffff}, 0, &(struct counted){1, 2, (uint64_t[]){0, 1}, {{0}}});
}

static void a_bound_is_not_rounded_to_the_type(void **state)
{
    expect_everywhere(
        *state,
        *VKHIST_DESC(.type = VKHIST_F32, .bins = 10, .lo = -24.3579135, .flags = VKHIST_CLOSED, .width = 1),
        &(uint32_t){0xc1c2dd02}, 0, &(struct counted){1, 10, (uint64_t[10]){0}, {{.below = 1}}});
}

static void the_span_may_overflow_a_signed_type(void **state)
{
    expect_everywhere(
        *state, *VKHIST_DESC(.type = VKHIST_S16, .bins = 100, .lo = -32768, .hi = 32767, .width = 5),
        (int16_t[]){-32768, -1, 0, 32766, 32767}, 0,
        &(struct counted){1, 100, (uint64_t[100]){[0] = 1, [49] = 1, [50] = 1, [99] = 1}, {{.above = 1}}});
}

static void negative_bytes_count(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_S8, .bins = 4, .lo = -60, .hi = 64, .width = 4),
                      (int8_t[]){-60, -1, 10, 63}, 0,
                      &(struct counted){1, 4, (uint64_t[]){1, 1, 1, 1}, {{0}}});
}

static void a_bin_need_not_be_an_f16(void **state)
{
    /* 683, 685 and 999 */
    const uint16_t samples[] = {0x6156, 0x615a, 0x63ce};
    expect_everywhere(
        *state, *VKHIST_DESC(.type = VKHIST_F16, .bins = 3000, .hi = 1000, .width = 3), samples, 0,
        &(struct counted){1, 3000, (uint64_t[3000]){[2049] = 1, [2055] = 1, [2997] = 1}, {{0}}});
}

static void an_automatic_span_may_overflow_f32(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_F32, .bins = 100, .width = 3),
                      (float[]){-3e38F, 1e37F, 3e38F}, 0,
                      &(struct counted){1, 100, (uint64_t[100]){[0] = 1, [51] = 1, [99] = 1}, {{0}}});
}

static void denormals_are_not_flushed(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_F32, .bins = 2, .hi = 0x4p-149, .width = 4),
                      (uint32_t[]){0, 1, 2, 3}, 0, &(struct counted){1, 2, (uint64_t[]){2, 2}, {{0}}});
}

static void nan_and_the_infinities_are_counted_apart(void **state)
{
    const float samples[] = {NAN, 0.05F, 0.95F, INFINITY, -INFINITY};
    vkhist_desc desc =
        *VKHIST_DESC(.type = VKHIST_F32, .bins = 2, .hi = 1, .flags = VKHIST_CLOSED, .width = 5);
    expect_everywhere(*state, desc, samples, 0, &(struct counted){1, 2, (uint64_t[]){1, 1}, {{1, 1, 1}}});
    desc.flags |= VKHIST_CLAMP;
    expect_everywhere(*state, desc, samples, 0, &(struct counted){1, 2, (uint64_t[]){2, 2}, {{.nan = 1}}});
}

static void an_automatic_range_of_one_value_or_none_works(void **state)
{
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_F32, .bins = 3, .width = 2);
    expect_everywhere(*state, desc, (float[]){0x1p25F, 0x1p25F}, 0,
                      &(struct counted){1, 3, (uint64_t[]){0, 2, 0}, {{0}}});
    desc.width = 1;
    expect_everywhere(*state, desc, &(float){INFINITY}, 0,
                      &(struct counted){1, 3, (uint64_t[3]){0}, {{.above = 1}}});
    desc.width = 0;
    expect_everywhere(*state, desc, NULL, 0, &(struct counted){1, 3, (uint64_t[3]){0}, {{0}}});
}

static void a_closed_range_may_hold_only_its_top_edge(void **state)
{
    expect_everywhere(
        *state,
        *VKHIST_DESC(.type = VKHIST_S16, .bins = 2, .lo = -7.5, .hi = -7, .flags = VKHIST_CLOSED, .width = 3),
        (int16_t[]){-8, -7, -6}, 0, &(struct counted){1, 2, (uint64_t[]){0, 1}, {{1, 1, 0}}});
}

/* The middle edge is 2^-108 under the point halfway from the second sample to 2. A recording finds it on the
 * device. */
static void a_logarithmic_edge_near_a_tie_is_the_nearer_double(void **state)
{
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_F64, .bins = 2, .flags = VKHIST_LOG, .width = 3),
                      (double[]){1, 1.9999999999999998, 3.9999999999999996}, 0,
                      &(struct counted){1, 2, (uint64_t[]){1, 2}, {{0}}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_on_an_edge_is_in_the_bin_above),
        cmocka_unit_test(whole_floats_get_their_own_bins),
        cmocka_unit_test(the_float_under_the_top_edge_is_in_the_last_bin),
        cmocka_unit_test(a_bound_is_not_rounded_to_the_type),
        cmocka_unit_test(the_span_may_overflow_a_signed_type),
        cmocka_unit_test(negative_bytes_count),
        cmocka_unit_test(a_bin_need_not_be_an_f16),
        cmocka_unit_test(an_automatic_span_may_overflow_f32),
        cmocka_unit_test(denormals_are_not_flushed),
        cmocka_unit_test(nan_and_the_infinities_are_counted_apart),
        cmocka_unit_test(an_automatic_range_of_one_value_or_none_works),
        cmocka_unit_test(a_closed_range_may_hold_only_its_top_edge),
        cmocka_unit_test(a_logarithmic_edge_near_a_tie_is_the_nearer_double),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
