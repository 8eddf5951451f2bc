/* CLAHE of deep pixels, and of masked ones. */
#include "support/corrected.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From 0 to 1, with little contrast. */
static double haze_at(struct random *random, uint32_t x, uint32_t y, uint32_t side)
{
    return 0.55 + 0.06 * sin(9.0 * x / side) * cos(7.0 * y / side) + 0.04 * next_below(random, 65536) / 65536;
}

static struct job square_job(uint32_t side, uint32_t bits, double clip, const void *samples)
{
    const vkhist_desc desc = {.operation = VKHIST_CLAHE,
                              .type = bits > 8 ? VKHIST_U16 : VKHIST_U8,
                              .width = side,
                              .height = side,
                              .bits = bits};
    return job_of(desc, (vkhist_correction){.clip = clip}, samples,
                  (size_t)side * side * vkhist_type_size(desc.type));
}

/* In levels of 8 bits. */
static void expect_alike(const struct harness *harness, uint32_t side, uint32_t bits, double clip,
                         bool is_widened, double most)
{
    const uint32_t pixels = side * side;
    const double white = (1 << bits) - 1;
    uint8_t *bytes = allocate(pixels);
    uint16_t *deep = allocate(pixels * sizeof *deep);
    struct random random = seeded(side);
    trying("%u pixels square, %u bits, clip %g, widened: %d", side, bits, clip, is_widened);
    for (uint32_t i = 0; i < pixels; i++) {
        const double value = haze_at(&random, i % side, i / side, side);
        bytes[i] = (uint8_t)lround(255 * value);
        deep[i] = (uint16_t)lround(white * (is_widened ? bytes[i] / 255.0 : value));
    }
    const struct job jobs[] = {square_job(side, 8, clip, bytes), square_job(side, bits, clip, deep)};
    uint8_t *expected = corrected_on_cpu(&jobs[0]);
    uint16_t *got = (void *)corrected_on_cpu(&jobs[1]);
    double off = 0;
    for (uint32_t i = 0; i < pixels; i++)
        off += fabs(255 * got[i] / white - expected[i]) / pixels;
    expect_near(off, 0, most, "the mean difference");
    if (side < 200)
        expect_on_every_path(harness, &jobs[1], (const void *)got);
    free(got);
    free(expected);
    free(deep);
    free(bytes);
}

static void deep_pixels_look_as_bytes_do(void **state)
{
    static const uint32_t sides[] = {40, 131, 512};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        for (uint32_t bits = 10; bits <= 16; bits += 6) {
            /* Only in 16 bits is a widened byte a whole code. */
            expect_alike(*state, sides[i], bits, 2, true, bits == 16 ? 0.5 : 1);
            expect_alike(*state, sides[i], bits, 40, true, bits == 16 ? 0.5 : 2);
            /* A byte has the steps that the deep pixel lacks: in a tile of 25 pixels, of 10 levels. */
            expect_alike(*state, sides[i], bits, 4, false, sides[i] == 40 ? 3.5 : 1.5);
        }
    }
}

/* It spans a quarter of the range. So the slope is the clip limit, and what is cut off and dealt out. */
static void a_gradient_gets_no_steps_and_the_limit_sets_its_slope(void **state)
{
    (void)state;
    static uint16_t gradient[65536];
    for (uint32_t i = 0; i < COUNT_OF(gradient); i++)
        gradient[i] = (uint16_t)(16384 + i / 4);
    for (int clip = 1; clip <= 3; clip++) {
        struct job job = square_job(256, 16, clip, gradient);
        job.desc.tile_columns = job.desc.tile_rows = 1;
        uint16_t *got = (void *)corrected_on_cpu(&job);
        const double slope = clip + 1 - clip / 4.0;
        for (uint32_t i = 2000; i < 64000; i += 4)
            expect_near(got[i] - got[i - 4], slope, 1, "a step");
        expect_near((got[64000] - got[2000]) / 15500.0, slope, 0.03, "the slope");
        free(got);
    }
}

static void with_nothing_counted_no_code_of_any_depth_changes(void **state)
{
    static uint16_t codes[65536];
    static const uint8_t nothing[sizeof codes];
    for (uint32_t bits = 1; bits <= 16; bits++) {
        trying("%u bits", bits);
        for (uint32_t i = 0; i < COUNT_OF(codes); i++)
            codes[i] = (uint16_t)(i % (1U << bits));
        struct job job = square_job(256, 16, 2, codes);
        job.desc.bits = bits;
        job.desc.flags = VKHIST_MASKED;
        job.mask = nothing;
        uint8_t *got = corrected_on_cpu(&job);
        assert_memory_equal(got, codes, sizeof codes);
        free(got);
        if (bits % 4 == 3)
            expect_on_every_path(*state, &job, (const void *)codes);
    }
}

enum {
    SIDE = 96,
    PIXELS = SIDE * SIDE
};

static void what_is_left_out_has_no_say(void **state)
{
    uint8_t *grey = dull_noise(1, PIXELS);
    static uint8_t with_alpha[PIXELS][2];
    static uint8_t mask[PIXELS];
    struct job upper = square_job(SIDE, 8, 3, grey);
    upper.desc.tile_columns = upper.desc.tile_rows = 1;
    struct job masked = upper;
    struct job transparent = upper;
    upper.desc.height = SIDE / 3;
    uint8_t *expected = corrected_on_cpu(&upper);
    for (size_t i = 0; i < PIXELS; i++) {
        mask[i] = with_alpha[i][1] = i < PIXELS / 3;
        with_alpha[i][0] = grey[i];
    }
    masked.desc.flags = VKHIST_MASKED;
    masked.mask = mask;
    transparent.desc.flags = VKHIST_SKIP_TRANSPARENT;
    transparent.desc.channels = 2;
    transparent.samples = with_alpha;
    transparent.size = sizeof with_alpha;
    uint8_t *got[] = {corrected_on_cpu(&masked), corrected_on_cpu(&transparent)};
    for (size_t i = 0; i < PIXELS / 3; i++)
        assert_true(got[0][i] == expected[i] && got[1][2 * i] == expected[i]);
    expect_on_every_path(*state, &masked, got[0]);
    expect_on_every_path(*state, &transparent, got[1]);
    free(got[0]);
    free(got[1]);
    free(expected);
    free(grey);
}

/* With a limit of one count, each of the three would take a third of the range. */
static void the_limit_holds_where_a_tile_counts_only_a_few_pixels(void **state)
{
    static uint8_t ramp[PIXELS];
    static const uint8_t mask[PIXELS] = {[40] = 1, [41] = 1, [200] = 1};
    for (size_t i = 0; i < PIXELS; i++)
        ramp[i] = (uint8_t)i;
    struct job job = square_job(SIDE, 8, 2, ramp);
    job.desc.tile_columns = job.desc.tile_rows = 1;
    job.desc.flags = VKHIST_MASKED;
    job.mask = mask;
    uint8_t *got = corrected_on_cpu(&job);
    for (int i = 1; i < 256; i++) {
        assert_in_range(got[i] - got[i - 1], 0, 4);
        expect_near(got[i], i, 10, "a level");
    }
    expect_on_every_path(*state, &job, got);
    free(got);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_pixels_look_as_bytes_do),
        cmocka_unit_test(a_gradient_gets_no_steps_and_the_limit_sets_its_slope),
        cmocka_unit_test(with_nothing_counted_no_code_of_any_depth_changes),
        cmocka_unit_test(what_is_left_out_has_no_say),
        cmocka_unit_test(the_limit_holds_where_a_tile_counts_only_a_few_pixels),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
