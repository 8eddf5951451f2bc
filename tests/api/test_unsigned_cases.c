/* Small inputs that other histogram tools got wrong, with counts worked out by hand. */
#include "support/recorded.h"

#include <stdlib.h>
#include <string.h>

static void bins_need_not_divide_the_range(void **state)
{
    const uint32_t samples[] = {0, 1, 2, 5, 6, 11, 12, 500};
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_U32, .bins = 7, .hi = 12, .width = 8), samples, 0,
                      &(struct counted){1, 7, (uint64_t[]){2, 1, 1, 1, 0, 0, 1}, {{.above = 2}}});
}

static void bounds_may_be_fractions(void **state)
{
    const uint8_t samples[] = {0, 1, 1};
    expect_everywhere(*state, *VKHIST_DESC(.bins = 2, .lo = -0.5, .hi = 1.5, .width = 3), samples, 0,
                      &(struct counted){1, 2, (uint64_t[]){1, 2}, {{0}}});
}

static void the_product_may_pass_32_bits(void **state)
{
    enum {
        VALUES = 65536
    };
    static uint32_t samples[VALUES];
    static uint64_t ones[VALUES];
    for (uint32_t i = 0; i < VALUES; i++) {
        samples[i] = i;
        ones[i] = 1;
    }
    expect_everywhere(*state, *VKHIST_DESC(.type = VKHIST_U32, .bins = VALUES, .hi = VALUES, .width = VALUES),
                      samples, 0, &(struct counted){1, VALUES, ones, {{0}}});
}

static void the_range_may_be_wider_than_the_type(void **state)
{
    const uint32_t samples[] = {0, 2147483647, 2147483648, 4294967295};
    expect_everywhere(
        *state, *VKHIST_DESC(.type = VKHIST_U32, .bins = 1000, .hi = 0x1p32, .width = 4), samples, 0,
        &(struct counted){1, 1000, (uint64_t[1000]){[0] = 1, [499] = 1, [500] = 1, [999] = 1}, {{0}}});
}

static void a_bound_a_hair_above_zero_moves_every_edge(void **state)
{
    const uint16_t samples[] = {0, 1, 10, 11, 20, 29, 30};
    expect_everywhere(*state,
                      *VKHIST_DESC(.type = VKHIST_U16, .bins = 3, .lo = 0x1p-1074, .hi = 30, .width = 7),
                      samples, 0, &(struct counted){1, 3, (uint64_t[]){2, 2, 1}, {{.below = 1, .above = 1}}});
}

static void the_range_may_hold_no_value_of_the_type(void **state)
{
    const uint8_t samples[] = {0, 7, 8, 255};
    const struct {
        double lo, hi;
        vkhist_outside outside;
    } cases[] = {{-5, 0, {.above = 4}}, {255.5, 1e300, {.below = 4}}, {7.25, 7.75, {.below = 2, .above = 2}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_everywhere(*state, *VKHIST_DESC(.bins = 1, .lo = cases[i].lo, .hi = cases[i].hi, .width = 4),
                          samples, 0, &(struct counted){1, 1, (uint64_t[]){0}, {cases[i].outside}});
}

static void no_samples_give_zeros(void **state)
{
    const struct counted zeros = {1, 2, (uint64_t[]){0, 0}, {{0}}};
    expect_everywhere(*state, *VKHIST_DESC(.bins = 2), NULL, 0, &zeros);
    expect_everywhere(*state, *VKHIST_DESC(.bins = 2, .height = 9, .pitch = 17), NULL, 0, &zeros);
}

static void only_the_bytes_inside_an_unaligned_region_count(void **state)
{
    enum {
        WIDTH = 13,
        HEIGHT = 5,
        PITCH = 17
    };
    for (size_t offset = 1; offset <= 7; offset++) {
        _Alignas(16) uint8_t buffer[8 + HEIGHT * PITCH];
        memset(buffer, 200, sizeof buffer);
        for (size_t y = 0; y < HEIGHT; y++)
            memset(buffer + offset + y * PITCH, (int)y, WIDTH);
        expect_everywhere(
            *state, *VKHIST_DESC(.width = WIDTH, .height = HEIGHT, .pitch = PITCH), buffer + offset, offset,
            &(struct counted){1, 256, (uint64_t[256]){WIDTH, WIDTH, WIDTH, WIDTH, WIDTH}, {{0}}});
    }
}

static void channels_are_counted_apart(void **state)
{
    const uint8_t samples[] = {0, 1, 2, 0, 2, 9};
    expect_everywhere(*state, *VKHIST_DESC(.channels = 3, .hi = 3, .width = 2), samples, 0,
                      &(struct counted){3, 3, (uint64_t[]){2, 0, 0, 0, 1, 1, 0, 0, 1}, {[2] = {.above = 1}}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bins_need_not_divide_the_range),
        cmocka_unit_test(bounds_may_be_fractions),
        cmocka_unit_test(the_product_may_pass_32_bits),
        cmocka_unit_test(the_range_may_be_wider_than_the_type),
        cmocka_unit_test(a_bound_a_hair_above_zero_moves_every_edge),
        cmocka_unit_test(the_range_may_hold_no_value_of_the_type),
        cmocka_unit_test(no_samples_give_zeros),
        cmocka_unit_test(only_the_bytes_inside_an_unaligned_region_count),
        cmocka_unit_test(channels_are_counted_apart),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
