/* What the viewer sees: a gain, an offset, a matrix and an encoding before binning; and the least colour. */
#include "support/bound.h"
#include "support/random.h"
#include "support/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS 3000
#define BINS 200

/* Far more than the arithmetic's rounding, and far less than a bin. */
#define MARGIN 2e-5

static const vkhist_transform graded = {
    .encoding = VKHIST_ENCODE_SRGB,
    .gains = {1.5F, 1, 0.5F},
    .offsets = {0, -0.05F, 0.1F},
    .matrix = {{1.2F, -0.1F, -0.1F}, {0.1F, 0.8F, 0.1F}, {0, 0.3F, 0.7F}}};

static double seen(const vkhist_transform *transform, const double light[3], size_t colour)
{
    double sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += transform->matrix[colour][i] * (transform->gains[i] * light[i] + transform->offsets[i]);
    return !transform->encoding ? sum : sum <= 0.0031308 ? 12.92 * sum : 1.055 * pow(sum, 1 / 2.4) - 0.055;
}

static double decoded(uint32_t code)
{
    return code <= 10 ? code / 255.0 / 12.92 : pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

/* Draws pixels until none of red, blue, luma and the least is near an edge. The counts are in that order. */
static uint8_t *make_pixels(const vkhist_desc *desc, const vkhist_transform *transform,
                            uint64_t counts[4][BINS])
{
    struct random random = seeded(desc->type);
    const size_t size = vkhist_type_size(desc->type);
    uint8_t *samples = allocate(size * desc->channels * PIXELS);
    memset(counts, 0, sizeof(uint64_t[4][BINS]));
    for (size_t pixel = 0; pixel < PIXELS;) {
        double light[3];
        for (size_t i = 0; i < 3; i++) {
            const uint32_t code = next_below(&random, 256);
            light[i] = size == 1 ? decoded(code) : code / 128.0 - 0.125;
            store_bits(desc->type,
                       samples + (pixel * desc->channels + (desc->flags & VKHIST_BGR ? 2 - i : i)) * size,
                       size == 1 ? code : bits_near(desc->type, light[i]));
        }
        const double rgb[] = {seen(transform, light, 0), seen(transform, light, 1),
                              seen(transform, light, 2)};
        const double values[] = {rgb[0], rgb[2], 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2],
                                 fmin(fmin(rgb[0], rgb[1]), rgb[2])};
        bool is_clear = true;
        for (size_t i = 0; i < 4; i++)
            is_clear = is_clear && fabs(values[i] - round(values[i] * BINS) / BINS) > MARGIN;
        for (size_t i = 0; is_clear && i < 4; i++)
            counts[i][(size_t)fmin(fmax(values[i] * BINS, 0), BINS - 1)]++;
        pixel += is_clear;
    }
    return samples;
}

static void check_counts(struct results got, const void *expected)
{
    assert_memory_equal(got.arrays.counts, expected, sizeof(uint64_t[4][BINS]));
    free_results(&got);
}

#define SEEN                                                                                                 \
    .width = PIXELS, .bins = BINS, .selected = 4,                                                            \
    .select = {VKHIST_RED, VKHIST_BLUE, VKHIST_LUMA, VKHIST_MIN_RGB}, .transform = &graded

static void transformed_pixels_are_binned_from_0_to_1(void **state)
{
    static const vkhist_desc cases[] = {
        {SEEN, .type = VKHIST_F16, .channels = 4},
        {SEEN, .type = VKHIST_F32, .channels = 3, .flags = VKHIST_BGR},
        {SEEN, .type = VKHIST_U8, .channels = 4, .flags = VKHIST_SRGB},
    };
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        uint64_t counts[4][BINS];
        uint8_t *samples = make_pixels(&cases[seed], &graded, counts);
        on_every_path(*state, cases[seed], (struct inputs){.samples = samples}, (struct placement){0},
                      check_counts, counts);
        free(samples);
    }
}

/* The blocking call keeps its plan, and must not keep the transform with it. */
static void each_call_and_recording_has_its_own_transform(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_transform swapped = {.gains = {0.7F, 0.7F, 0.7F},
                                             .matrix = {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}};
    const vkhist_desc desc = {SEEN, .type = VKHIST_F16, .channels = 4};
    struct harness_buffer input = buffer_with(harness, NULL, (size_t)8 * PIXELS);
    struct bound bound =
        bind_to(harness, harness->context, &desc, (vkhist_buffers){.samples = harness_whole(&input)});
    for (int turn = 0; turn < 3; turn++) {
        vkhist_desc own = desc;
        own.transform = turn == 1 ? &swapped : &graded;
        uint64_t counts[4][BINS];
        uint8_t *samples = make_pixels(&desc, own.transform, counts);
        check_counts(results_of(harness->context, &own, (struct inputs){.samples = samples}), counts);
        memcpy(input.mapped, samples, (size_t)8 * PIXELS);
        assert_true(harness_begin(harness));
        expect_ok(vkhist_record_frame(bound.binding, harness->cmd,
                                      VKHIST_FRAME(.transform = turn == 1 ? &swapped : NULL)));
        assert_true(harness_run(harness));
        for (size_t i = 0; i < (size_t)4 * BINS; i++)
            assert_int_equal(
                ((const uint32_t *)results_at(&bound, 0))[i / BINS * bound.info.stride + i % BINS],
                counts[i / BINS][i % BINS]);
        free(samples);
    }
    expect_error(vkhist_record_frame(bound.binding, harness->cmd, VKHIST_FRAME(.width = 1)), VKHIST_INVALID,
                 "buffers.slots");
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &input);
}

static void check_grey(struct results got, const void *unused)
{
    (void)unused;
    assert_memory_equal(got.arrays.counts, ((uint64_t[]){1, 1, 0, 1, 0, 0, 0, 4}), sizeof(uint64_t[8]));
    assert_int_equal(got.arrays.outside[0].nan, 1);
    free_results(&got);
}

static void grey_takes_the_first_gain_and_alpha_none(void **state)
{
    static const float pixels[] = {-1, 0.9F, 0.02F, 0.9F, INFINITY, 0.9F, NAN, 0.9F};
    on_every_path(*state,
                  (vkhist_desc){.type = VKHIST_F32,
                                .channels = 2,
                                .width = 4,
                                .bins = 4,
                                .transform = VKHIST_TRANSFORM(.encoding = VKHIST_ENCODE_SRGB,
                                                              .gains = {5, 0.1F, 0.1F})},
                  (struct inputs){.samples = pixels}, (struct placement){0}, check_grey, NULL);
}

static void check_least(struct results got, const void *nans)
{
    assert_memory_equal(got.arrays.counts, ((uint64_t[]){1, 2, 0, 0}), sizeof(uint64_t[4]));
    assert_int_equal(got.arrays.outside[0].nan, *(const uint64_t *)nans);
    free_results(&got);
}

static void the_least_colour_is_nan_if_any_is(void **state)
{
    static const uint8_t bytes[] = {0, 2, 3, 3, 1, 2, 2, 3, 1};
    static const float floats[] = {0, 2, 3, 3, 1, 2, 2, INFINITY, 1, 1, NAN, 0};
    vkhist_desc desc = {
        .channels = 3, .width = 3, .bins = 4, .hi = 4, .selected = 1, .select = {VKHIST_MIN_RGB}};
    on_every_path(*state, desc, (struct inputs){.samples = bytes}, (struct placement){0}, check_least,
                  &(uint64_t){0});
    desc.type = VKHIST_F32;
    desc.width = 4;
    on_every_path(*state, desc, (struct inputs){.samples = floats}, (struct placement){0}, check_least,
                  &(uint64_t){1});
}

static void a_bad_transform_is_refused(void **state)
{
    const struct {
        vkhist_desc desc;
        const char *words;
    } cases[] = {
        {{.type = VKHIST_S16, .transform = &graded}, "needs u8, u16, f16 or f32"},
        {{.transform = &graded}, "no R, G and B"},
        {{.channels = 3, .transform = &graded, .operation = VKHIST_EXPOSURE}, "desc.transform cannot"},
        {{.channels = 3, .transform = VKHIST_TRANSFORM(.offsets = {0, NAN})}, "not finite"},
        {{.transform = VKHIST_TRANSFORM(.encoding = 2)}, "encoding is 2"},
        {{.transform = &(vkhist_transform){.struct_size = 1}}, "desc.transform.struct_size"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_get_info(((struct harness *)*state)->context, &cases[i].desc, &(vkhist_info){0}),
                     VKHIST_INVALID, cases[i].words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transformed_pixels_are_binned_from_0_to_1),
        cmocka_unit_test(each_call_and_recording_has_its_own_transform),
        cmocka_unit_test(grey_takes_the_first_gain_and_alpha_none),
        cmocka_unit_test(the_least_colour_is_nan_if_any_is),
        cmocka_unit_test(a_bad_transform_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
