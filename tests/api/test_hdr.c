/* PQ and HLG: light in cd/m2, and a frame's HDR10 light levels. */
#include "support/random.h"
#include "support/video.h"

#include <math.h>
#include <stdlib.h>

/* The ways from light to signal, which the library does not have. */
static double pq_signal(double light)
{
    const double power = pow(light / 10000, 0.1593017578125);
    return pow((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power), 78.84375);
}

static void hlg_signals(const double light[3], double signals[3])
{
    const double luminance = (0.2627 * light[0] + 0.678 * light[1] + 0.0593 * light[2]) / 1000;
    for (int i = 0; i < 3; i++) {
        const double scene = light[i] / 1000 * pow(luminance, -0.2 / 1.2);
        signals[i] =
            scene <= 1 / 12.0 ? sqrt(3 * scene) : 0.17883277 * log(12 * scene - 0.28466892) + 0.55991073;
    }
}

static void light_comes_back_in_cd_a_square_metre(void **state)
{
    (void)state;
    static const double lights[][3] = {
        {1000, 1000, 1000}, {203, 203, 203}, {0.1, 0.1, 0.1}, {500, 20, 3}, {1, 9, 300}};
    for (size_t i = 0; i < 4 * COUNT_OF(lights); i++) {
        const double *light = lights[i / 4];
        const bool is_hlg = i & 1;
        const bool is_bgr = i & 2;
        double signals[3] = {pq_signal(light[0]), pq_signal(light[1]), pq_signal(light[2])};
        if (is_hlg)
            hlg_signals(light, signals);
        uint16_t pixel[4] = {[3] = 13107};
        for (int k = 0; k < 3; k++)
            pixel[is_bgr ? 2 - k : k] = (uint16_t)lround(signals[k] * 65535);
        const uint32_t flags = VKHIST_STATS_ONLY | VKHIST_LINEAR | (is_hlg ? VKHIST_HLG : VKHIST_PQ);
        trying("light %zu, with flags %#x", i / 4, flags);
        struct results got = cpu_results(VKHIST_DESC(.type = VKHIST_U16, .channels = 4, .width = 1,
                                                     .flags = flags | (is_bgr ? VKHIST_BGR : 0)),
                                         (struct inputs){.samples = pixel});
        for (int k = 0; k < 3; k++)
            expect_near(got.arrays.stats[is_bgr ? 2 - k : k].mean, light[k], 0.002 * light[k], "a colour");
        expect_near(got.arrays.stats[3].mean, 0.2, 1e-6, "alpha");
        free_results(&got);
        got = cpu_results(VKHIST_DESC(.type = VKHIST_U16, .width = 1, .flags = flags),
                          (struct inputs){.samples = pixel});
        if (light[0] == light[1])
            expect_near(got.arrays.stats[0].mean, light[0], 0.002 * light[0], "grey");
        free_results(&got);
    }
}

static void a_device_finds_the_same_light(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_desc descs[] = {
        {.channels = 4, .flags = VKHIST_HLG},
        {.ycbcr = VKHIST_P010,
         .flags = VKHIST_HLG,
         .luma = VKHIST_BT2020,
         .selected = 1,
         .select = {VKHIST_LUMA}},
        {.ycbcr = VKHIST_NV12, .selected = 2, .select = {VKHIST_BLUE, VKHIST_MAX_RGB}},
    };
    EACH_SEED (i, 0, COUNT_OF(descs)) {
        struct random random = seeded(i);
        vkhist_desc desc = descs[i];
        desc.width = 120;
        desc.height = 30;
        desc.flags |= VKHIST_LINEAR | VKHIST_STOPS;
        desc.lo = -12;
        desc.hi = 10;
        desc.bins = 700;
        void *samples = random_bytes(&random, (size_t)info_of(harness->context, &desc).samples_size);
        const struct inputs inputs = {.samples = samples};
        struct results expected = cpu_results(&desc, inputs);
        expect_results(results_of(harness->context, &desc, inputs), &expected, "the blocking call");
        if (desc.ycbcr)
            expect_results(results_recorded(harness, harness->context, &desc, inputs, (struct placement){0}),
                           &expected, "a buffer");
        free_results(&expected);
        free(samples);
    }
}

/* The recipe of docs/video.md. */
static void a_frames_light_levels_are_found_on_the_device(void **state)
{
    const struct harness *harness = *state;
    static const double fractions[] = {0.25, 0.9999};
    struct video video = new_video(
        (vkhist_desc){.ycbcr = VKHIST_P010,
                      .width = 64,
                      .height = 32,
                      .luma = VKHIST_BT2020,
                      .flags = VKHIST_PQ | VKHIST_LINEAR | VKHIST_STATS | VKHIST_STOPS | VKHIST_CLAMP,
                      .lo = -14,
                      .hi = 14,
                      .bins = 3584,
                      .selected = 1,
                      .select = {VKHIST_MAX_RGB},
                      .fractions = fractions,
                      .fraction_count = 2});
    for (size_t i = 0; i < video.width * video.height; i++)
        video.codes[0][i] = (uint16_t)lround(64 + 876 * pq_signal(i % 64 < 32 ? 100 : 1000));
    struct video_images images = upload_video(harness, &video);
    struct bound bound = bind_to(harness, harness->context, &images.desc, images.buffers);
    run_bound(harness, &bound, 0);
    const vkhist_stats *stats = results_at(&bound, bound.info.stats_offset);
    const vkhist_quantile *quantiles = results_at(&bound, bound.info.quantiles_offset);
    expect_near(stats->max, 1000, 5, "the maximum");
    expect_near(stats->mean, 550, 2.75, "the mean");
    expect_near(quantiles[0].value, 100, 1, "the lower quartile");
    expect_near(quantiles[1].value, 1000, 10, "the top percentile");
    unbind(harness, &bound);
    destroy_video_images(harness, &images);
    free_video(&video);
}

static void video_is_metered_by_its_curve(void **state)
{
    (void)state;
    static const struct {
        uint32_t flags;
        uint16_t luma;
        double light;
    } greys[] = {
        {0, 468, 0.18}, {VKHIST_LINEAR_CODES, 502, 0.5}, {VKHIST_PQ, 573, 203}, {VKHIST_HLG, 721, 203}};
    vkhist_context *cpu = open_cpu();
    for (size_t i = 0; i < COUNT_OF(greys); i++) {
        const uint16_t pixel[] = {greys[i].luma, 512, 512};
        vkhist_exposure exposure = {0};
        expect_ok(vkhist_meter(cpu,
                               VKHIST_DESC(.ycbcr = VKHIST_YUV444, .type = VKHIST_U16, .bits = 10, .width = 1,
                                           .flags = greys[i].flags),
                               VKHIST_ARRAYS(.samples = pixel, .samples_size = sizeof pixel), NULL,
                               &exposure));
        expect_near(exposure.metered, log2(greys[i].light), 0.07, "the stops");
    }
    vkhist_destroy(cpu);
}

static void a_curve_needs_codes_and_no_other_curve(void **state)
{
    const vkhist_context *context = ((struct harness *)*state)->context;
    vkhist_info info = {0};
    expect_error(vkhist_get_info(context, VKHIST_DESC(.flags = VKHIST_PQ | VKHIST_HLG), &info),
                 VKHIST_INVALID, "another curve");
    expect_error(
        vkhist_get_info(context, VKHIST_DESC(.format = VK_FORMAT_R8G8B8A8_SRGB, .flags = VKHIST_HLG), &info),
        VKHIST_INVALID, "an sRGB desc.format");
    expect_error(vkhist_get_info(context, VKHIST_DESC(.type = VKHIST_F32, .flags = VKHIST_PQ), &info),
                 VKHIST_INVALID, "VKHIST_PQ, which needs u8 or u16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_comes_back_in_cd_a_square_metre),
        cmocka_unit_test(a_device_finds_the_same_light),
        cmocka_unit_test(a_frames_light_levels_are_found_on_the_device),
        cmocka_unit_test(video_is_metered_by_its_curve),
        cmocka_unit_test(a_curve_needs_codes_and_no_other_curve),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
