/* desc.bits: u16 that hold fewer bits. */
#include "support/corrected.h"

#include <stdlib.h>

#define TWELVE .type = VKHIST_U16, .bits = 12

/* `at` is the bin of each pixel; `bins` stands for above. */
static void expect_counted_at(const struct harness *harness, const vkhist_desc *desc, const uint16_t *samples,
                              uint32_t bins, const uint32_t *at)
{
    struct counted expected = {.channels = 1, .bins = bins, .counts = allocate(bins * sizeof(uint64_t))};
    for (size_t i = 0; i < desc->width; i++)
        ++*(at[i] < bins ? &expected.counts[at[i]] : &expected.outside[0].above);
    vkhist_context *contexts[] = {open_cpu(), harness->context};
    for (size_t i = 0; i < COUNT_OF(contexts); i++)
        expect_counted(count_with(contexts[i], desc, samples), &expected);
    expect_counted(count_recorded(harness, harness->context, desc, samples, (struct placement){0}),
                   &expected);
    vkhist_destroy(contexts[0]);
    free(expected.counts);
}

static void bins_and_light_follow_the_depth(void **state)
{
    static const uint16_t grey[] = {0, 1900, 4095, 60000};
    static const uint16_t rgb[] = {7, 7, 7, 4095, 65535, 5000, 65535, 4095, 0};
    expect_counted_at(*state, VKHIST_DESC(TWELVE, .width = 4), grey, 4096, (uint32_t[]){0, 1900, 4095, 4096});
    expect_counted_at(*state, VKHIST_DESC(TWELVE, .width = 4, .bins = 256), grey, 256,
                      (uint32_t[]){0, 118, 255, 256});
    expect_counted_at(
        *state, VKHIST_DESC(TWELVE, .width = 4, .bins = 100, .hi = 1, .flags = VKHIST_LINEAR | VKHIST_CLOSED),
        grey, 100, (uint32_t[]){0, 46, 99, 99});
    expect_counted_at(*state,
                      VKHIST_DESC(TWELVE, .width = 4, .bins = 100, .hi = 1,
                                  .flags = VKHIST_LINEAR | VKHIST_SRGB | VKHIST_CLOSED),
                      grey, 100, (uint32_t[]){0, 18, 99, 99});
    expect_counted_at(*state,
                      VKHIST_DESC(TWELVE, .width = 3, .channels = 3, .selected = 1, .select = {VKHIST_CB}),
                      rgb, 4096, (uint32_t[]){2048, 2048, 1});
    assert_int_equal(info_of(((struct harness *)*state)->context, VKHIST_DESC(.type = VKHIST_U16)).bins,
                     65536);
}

static void an_images_codes_are_those_that_are_stored(void **state)
{
    const struct harness *harness = *state;
    static const uint16_t texels[] = {1, 1900, 4095, 4096};
    struct harness_image image =
        image_with(harness, (struct harness_image){VK_FORMAT_R16_UNORM, 4, 1, .texel_size = 2}, texels);
    struct results expected =
        cpu_results(VKHIST_DESC(TWELVE, .width = 4), (struct inputs){.samples = texels});
    expect_results(results_bound(harness, harness->context,
                                 VKHIST_DESC(.format = VK_FORMAT_R16_UNORM, .bits = 12, .width = 4),
                                 *VKHIST_BUFFERS(.image = image.view)),
                   &expected, "the image");
    free_results(&expected);
    harness_image_destroy(harness, &image);
}

static void corrections_fill_the_depth_and_copy_alpha(void **state)
{
    static const struct {
        vkhist_desc desc;
        uint16_t pixels[8], expected[8];
    } cases[] = {
        {{TWELVE, .operation = VKHIST_LEVELS, .width = 3}, {100, 200, 400}, {0, 1365, 4095}},
        {{TWELVE, .operation = VKHIST_EQUALIZE, .width = 4}, {7, 9, 4095, 60000}, {0, 1365, 4095, 4095}},
        {{TWELVE, .operation = VKHIST_THRESHOLD, .width = 2}, {2048, 2048}, {4095, 4095}},
        {{TWELVE, .operation = VKHIST_LEVELS, .width = 2, .channels = 4},
         {3995, 4015, 9000, 65535, 4055, 4095, 3995, 5000},
         {0, 819, 4095, 65535, 2457, 4095, 0, 5000}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("case %zu", i);
        const vkhist_desc *desc = &cases[i].desc;
        const struct job job =
            job_of(*desc, (vkhist_correction){0}, cases[i].pixels,
                   (size_t)desc->width * (desc->channels ? desc->channels : 1) * sizeof(uint16_t));
        expect_on_every_path(*state, &job, (const void *)cases[i].expected);
    }
}

static void a_sample_above_the_depth_is_corrected_as_the_highest_code(void **state)
{
    enum {
        SAMPLES = 40 * 30 * 3
    };
    static uint64_t target[1024] = {[3] = 1, [500] = 2, [900] = 1};
    static uint16_t clamped[SAMPLES];
    uint16_t *samples = (void *)dull_noise(1, sizeof clamped);
    for (size_t i = 0; i < SAMPLES; i++) {
        samples[i] = i % 7 ? samples[i] % 700 : samples[i];
        clamped[i] = samples[i] < 1023 ? samples[i] : 1023;
    }
    for (vkhist_operation operation = VKHIST_EQUALIZE; operation <= VKHIST_THRESHOLD; operation++) {
        trying("operation %d", operation);
        struct job job = job_of((vkhist_desc){.type = VKHIST_U16,
                                              .bits = 10,
                                              .channels = 3,
                                              .width = 40,
                                              .height = 30,
                                              .operation = operation},
                                (vkhist_correction){.target = target, .target_size = sizeof target}, clamped,
                                sizeof clamped);
        uint16_t *expected = (void *)corrected_on_cpu(&job);
        for (size_t i = 0; i < SAMPLES; i++)
            assert_in_range(expected[i], 0, 1023);
        job.samples = samples;
        expect_on_every_path(*state, &job, (const void *)expected);
        free(expected);
    }
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bins_and_light_follow_the_depth),
        cmocka_unit_test(an_images_codes_are_those_that_are_stored),
        cmocka_unit_test(corrections_fill_the_depth_and_copy_alpha),
        cmocka_unit_test(a_sample_above_the_depth_is_corrected_as_the_highest_code),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
