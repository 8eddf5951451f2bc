/* The fixed-point scale against the definition of a bin, over far more ranges than a device could be given.
 */
#include "base/bigint.h"
#include "binning/fixed_scale.h"
#include "support/random.h"
#include "support/support.h"

#include <inttypes.h>
#include <math.h>

__extension__ typedef unsigned __int128 u128;

static u128 widen(struct fixed96 number)
{
    return (u128)number.whole << 64 | (u128)number.high << 32 | number.low;
}

static struct bin_params scale_of(const vkhist_axis *axis, vkhist_type type)
{
    return vkhist_fixed_scale(axis, vkhist_type_of(type), axis->bins);
}

/* What interface/bin.h says that the numbers mean. */
static uint32_t counter_by_scale(const struct bin_params *line, uint32_t x)
{
    uint32_t d = x - line->ends.first;
    if (d > line->scale.span)
        return x < line->ends.first  ? line->ends.below
               : x > line->ends.last ? line->ends.above
                                     : line->ends.last_bin;
    uint32_t counter = (uint32_t)((d * widen(line->scale.slope) + widen(line->scale.offset)) >> 64);
    if (d < line->scale.shifted_end)
        assert_int_equal(counter, d >> line->scale.shift);
    return counter;
}

static bool at_or_past_edge(const vkhist_axis *axis, uint32_t x, uint32_t edge)
{
    uint32_t scale = vkhist_bigint_scale(axis->lo, axis->hi);
    struct bigint sides[2];
    vkhist_bigint_difference(&sides[0], x, axis->lo, scale);
    vkhist_bigint_difference(&sides[1], axis->hi, axis->lo, scale);
    vkhist_bigint_multiply(&sides[0], axis->bins);
    vkhist_bigint_multiply(&sides[1], edge);
    return vkhist_bigint_compare(&sides[0], &sides[1]) >= 0;
}

static void check_value(const vkhist_axis *axis, const struct bin_params *line, uint32_t x)
{
    uint32_t counter = counter_by_scale(line, x);
    bool right = x < axis->lo ? counter == axis->bins + COUNTER_BELOW
                 : x >= axis->hi
                     ? counter == axis->bins + COUNTER_ABOVE
                     : at_or_past_edge(axis, x, counter) && !at_or_past_edge(axis, x, counter + 1);
    if (!right)
        fail_with("%" PRIu32 " went to counter %" PRIu32 " of %" PRIu32 " bins over [%a, %a)", x, counter,
                  axis->bins, axis->lo, axis->hi);
}

static void values_at_the_ends_and_the_edges_are_exact(void **state)
{
    (void)state;
    unsigned shifts = 0;
    EACH_SEED (seed, 0, 20000) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_desc(&random, VKHIST_MAX_BINS, 2);
        const vkhist_axis axis = {.bins = desc.bins, .lo = desc.lo, .hi = desc.hi};
        const uint32_t largest = type_max(desc.type);
        const struct bin_params line = scale_of(&axis, desc.type);
        shifts += line.scale.shifted_end != 0;
        const uint32_t monotone[] = {0, largest, line.ends.first, line.ends.first + line.scale.span};
        for (uint32_t i = 0; i < 3 * COUNT_OF(monotone); i++)
            check_value(&axis, &line, (monotone[i / 3] + i % 3 - 1) & largest);
        for (int i = 0; i < 100; i++)
            check_value(&axis, &line, value_near_edge(&random, &desc));
    }
    assert_true(shifts > 100);
}

/* The hard ranges: every edge is a hair from a sample, and the hair changes sides somewhere in the range. */
static void edges_that_drift_across_the_samples_are_exact(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 3000) {
        struct random random = seeded(seed);
        const uint32_t bins = 1 + next_below(&random, 300);
        const double lo = next_below(&random, 1000);
        const double width = 1 + next_below(&random, seed % 2 ? 20 : UINT32_MAX / 301);
        const double hair = (seed % 4 < 2 ? 1 : -1) * 0x1p-20;
        const vkhist_axis axis = {.lo = lo + hair * next_below(&random, 9),
                                  .hi = lo + bins * width - hair * next_below(&random, 9),
                                  .bins = bins * (1 + next_below(&random, 3))};
        const struct bin_params line = scale_of(&axis, VKHIST_U32);
        for (uint32_t i = 0; i < 3 * (bins + 1); i++)
            check_value(&axis, &line, (uint32_t)lo + i / 3 * (uint32_t)width + i % 3 - 1);
    }
}

static void every_u8_is_exact(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 20000) {
        struct random random = seeded(seed);
        const double lo = next_below(&random, 1 << 30) * 0x1p-23 - 20;
        const vkhist_axis axis = {.lo = lo,
                                  .hi = lo + (1 + next_below(&random, 1 << 30)) * 0x1p-22,
                                  .bins = 1 + next_below(&random, 600)};
        const struct bin_params line = scale_of(&axis, VKHIST_U8);
        for (uint32_t x = 0; x <= UINT8_MAX; x++)
            check_value(&axis, &line, x);
    }
}

static void every_u16_is_exact(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 100) {
        struct random random = seeded(seed);
        vkhist_desc desc = {.type = VKHIST_U16, .bins = 1 + next_below(&random, 100000)};
        random_range(&random, &desc);
        const vkhist_axis axis = {.bins = desc.bins, .lo = desc.lo, .hi = desc.hi};
        const struct bin_params line = scale_of(&axis, VKHIST_U16);
        for (uint32_t x = 0; x <= UINT16_MAX; x++)
            check_value(&axis, &line, x);
    }
}

/* With quarters for bounds the definition fits in 128 bits, so this needs none of the library's arithmetic.
 */
static void quarter_bounds_agree_with_plain_division(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 5000) {
        struct random random = seeded(seed);
        int64_t lo = (int64_t)(next_bits(&random) >> (29 + next_below(&random, 34))) - 1000;
        uint64_t range = 1 + (next_bits(&random) >> (28 + next_below(&random, 35)));
        const vkhist_desc desc = {.type = VKHIST_U32,
                                  .bins = 1 + next_below(&random, VKHIST_MAX_BINS >> next_below(&random, 24)),
                                  .lo = (double)lo / 4,
                                  .hi = (double)(lo + (int64_t)range) / 4};
        const struct bin_params line =
            scale_of(&(vkhist_axis){.bins = desc.bins, .lo = desc.lo, .hi = desc.hi}, VKHIST_U32);
        for (int i = 0; i < 200; i++) {
            uint32_t x = value_near_edge(&random, &desc);
            if (x >= desc.lo && x < desc.hi)
                assert_int_equal(counter_by_scale(&line, x),
                                 (uint32_t)((u128)(4 * (int64_t)x - lo) * desc.bins / range));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_at_the_ends_and_the_edges_are_exact),
        cmocka_unit_test(edges_that_drift_across_the_samples_are_exact),
        cmocka_unit_test(every_u8_is_exact),
        cmocka_unit_test(every_u16_is_exact),
        cmocka_unit_test(quarter_bounds_agree_with_plain_division),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
