/* Corrections of s16, f16 and f32, through a window. */
#include "support/corrected.h"
#include "support/random.h"
#include "support/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void a_given_range_goes_onto_all_of_the_type(void **state)
{
    static const int16_t ct[] = {-2000, -1000, 0, 500, 1000, 3000};
    static const int16_t stretched[] = {INT16_MIN, INT16_MIN, 0, 16383, INT16_MAX, INT16_MAX};
    struct job job = job_of(
        (vkhist_desc){.type = VKHIST_S16, .width = 6, .lo = -1000, .hi = 1000, .operation = VKHIST_LEVELS},
        (vkhist_correction){0}, ct, sizeof ct);
    expect_on_every_path(*state, &job, (const uint8_t *)stretched);

    static const float floats[] = {-INFINITY, 10, 12, NAN, 20, 1e30F};
    static const float unit[] = {0, 0, 13107 * (1.0F / 65535), NAN, 1, 1};
    job =
        job_of((vkhist_desc){.type = VKHIST_F32, .width = 6, .lo = 10, .hi = 20, .operation = VKHIST_LEVELS},
               (vkhist_correction){0}, floats, sizeof floats);
    expect_on_every_path(*state, &job, (const uint8_t *)unit);
}

/* In f16: -2, 0, 6, NaN and infinity. The masked 100 is outside the window. */
static void an_automatic_range_is_that_of_the_finite_samples_that_count(void **state)
{
    static const uint16_t halves[] = {0xc000, 0x0000, 0x4600, 0x7e01, 0x7c00, 0x5640};
    static const uint16_t expected[] = {0x0000, 0x3400, 0x3c00, 0x7e01, 0x3c00, 0x3c00};
    static const uint8_t mask[sizeof halves] = {1, 1, 1, 1, 1, 0};
    const struct job job = {
        {.type = VKHIST_F16, .width = 6, .flags = VKHIST_MASKED, .operation = VKHIST_LEVELS},
        {0},
        halves,
        mask,
        sizeof halves};
    expect_on_every_path(*state, &job, (const uint8_t *)expected);
}

static void a_flat_picture_becomes_grey(void **state)
{
    static const float flat[] = {7, 7, 7};
    static const float grey[] = {32768 * (1.0F / 65535), 32768 * (1.0F / 65535), 32768 * (1.0F / 65535)};
    const struct job job = job_of((vkhist_desc){.type = VKHIST_F32, .width = 3, .operation = VKHIST_LEVELS},
                                  (vkhist_correction){0}, flat, sizeof flat);
    expect_on_every_path(*state, &job, (const uint8_t *)grey);
}

/* With the window of all of s16, that is u16 with the top bit turned over. */
static void every_correction_is_that_of_the_codes(void **state)
{
    const size_t count = (size_t)37 * 29 * 3;
    uint16_t *codes = (void *)dull_noise(1, 2 * count);
    uint16_t *samples = allocate(2 * count);
    uint64_t *target = allocate(sizeof(uint64_t[65536]));
    for (size_t i = 0; i < count; i++) {
        samples[i] = codes[i] ^ 0x8000;
        target[i * i % 65536]++;
    }
    EACH_SEED (operation, VKHIST_EQUALIZE, VKHIST_THRESHOLD + 1) {
        struct job job = job_of(
            (vkhist_desc){.type = VKHIST_U16,
                          .channels = 3,
                          .width = 37,
                          .height = 29,
                          .operation = (vkhist_operation)operation},
            (vkhist_correction){.shadows = 0.1, .target = target, .target_size = sizeof(uint64_t[65536])},
            codes, 2 * count);
        uint16_t *expected = (void *)corrected_on_cpu(&job);
        for (size_t i = 0; i < count; i++)
            expected[i] ^= 0x8000;
        job.desc.type = VKHIST_S16;
        job.desc.lo = INT16_MIN;
        job.desc.hi = INT16_MAX;
        job.samples = samples;
        expect_on_every_path(*state, &job, (const uint8_t *)expected);
        free(expected);
    }
    free(target);
    free(samples);
    free(codes);
}

#define WIDTH 45
#define HEIGHT 19

static void images_and_buffers_get_what_the_cpu_gives(void **state)
{
    const struct harness *harness = *state;
    static const struct {
        VkFormat format;
        vkhist_type type;
        uint32_t channels;
        vkhist_operation operation;
    } cases[] = {
        {VK_FORMAT_R16_SINT, VKHIST_S16, 1, VKHIST_CLAHE},
        {VK_FORMAT_R16_SFLOAT, VKHIST_F16, 1, VKHIST_EQUALIZE},
        {VK_FORMAT_R32_SFLOAT, VKHIST_F32, 1, VKHIST_THRESHOLD},
        {VK_FORMAT_R16G16B16A16_SINT, VKHIST_S16, 4, VKHIST_LEVELS},
        {VK_FORMAT_R16G16B16A16_SFLOAT, VKHIST_F16, 4, VKHIST_CLAHE},
        {VK_FORMAT_R32G32B32A32_SFLOAT, VKHIST_F32, 4, VKHIST_LEVELS},
    };
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        struct random random = seeded(seed);
        const vkhist_type type = cases[seed].type;
        const uint32_t texel_size = cases[seed].channels * vkhist_type_size(type);
        const size_t size = (size_t)texel_size * WIDTH * HEIGHT;
        uint8_t *samples = allocate(size);
        for (size_t at = 0; at < size; at += vkhist_type_size(type))
            store_bits(type, samples + at,
                       bits_near(type, at % 88 < 8 ? 0 : (next_below(&random, 30000) - 9000.0) / 7));
        struct job job = job_of((vkhist_desc){.type = type,
                                              .channels = cases[seed].channels,
                                              .width = WIDTH,
                                              .height = HEIGHT,
                                              .flags = VKHIST_SKIP_TRANSPARENT,
                                              .operation = cases[seed].operation},
                                (vkhist_correction){.highlights = 0.05}, samples, size);
        uint8_t *expected = corrected_on_cpu(&job);
        expect_on_every_path(harness, &job, expected);

        struct harness_image image = image_with(
            harness, (struct harness_image){cases[seed].format, WIDTH, HEIGHT, .texel_size = texel_size},
            samples);
        struct harness_image output = image_with(
            harness, (struct harness_image){cases[seed].format, WIDTH, HEIGHT, texel_size, .is_output = true},
            samples);
        job.desc.type = 0;
        job.desc.channels = 0;
        job.desc.format = cases[seed].format;
        struct bound bound =
            record_correction(harness, &job.desc, job.correction,
                              (vkhist_buffers){.image = image.view, .output_image = output.view});
        assert_true(harness_image_read(harness, &output, samples));
        expect_bytes(samples, expected, size, "the image");
        unbind(harness, &bound);
        harness_image_destroy(harness, &output);
        harness_image_destroy(harness, &image);
        free(expected);
        free(samples);
    }
}

static void a_bad_window_is_refused(void **state)
{
    static const struct {
        vkhist_desc desc;
        const char *words;
    } cases[] = {
        {{.type = VKHIST_F32, .lo = 2, .hi = 1}, "must rise"},
        {{.type = VKHIST_F32, .hi = 1e39}, "finite f32"},
        {{.type = VKHIST_F32, .lo = 1, .hi = 1 + 1e-12}, "must rise"},
        {{.type = VKHIST_S16, .flags = VKHIST_STATS}, "VKHIST_STATS"},
        {{.type = VKHIST_S16, .bins = 9}, "chooses its bins"},
        {{.type = VKHIST_F64}, "s16, f16 or f32"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_desc desc = cases[i].desc;
        desc.operation = VKHIST_LEVELS;
        expect_error(vkhist_get_info(((struct harness *)*state)->context, &desc, &(vkhist_info){0}),
                     VKHIST_INVALID, cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_range_goes_onto_all_of_the_type),
        cmocka_unit_test(an_automatic_range_is_that_of_the_finite_samples_that_count),
        cmocka_unit_test(a_flat_picture_becomes_grey),
        cmocka_unit_test(every_correction_is_that_of_the_codes),
        cmocka_unit_test(images_and_buffers_get_what_the_cpu_gives),
        cmocka_unit_test(a_bad_window_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
