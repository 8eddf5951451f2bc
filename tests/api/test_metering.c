/* Metering patterns, and frames that are stored pre-exposed: on the host, from a buffer and from an image. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 150
#define HEIGHT 90
#define PIXELS ((size_t)WIDTH * HEIGHT)
#define REGION .region = {7, 3, 140, 80}

enum path {
    REFERENCE,
    CPU,
    BLOCKING,
    BUFFER,
    IMAGE,
    PATHS
};

/* A camera on each path. */
struct meters {
    const struct harness *harness;
    vkhist_context *contexts[BUFFER];
    vkhist_exposure exposures[PATHS];
    float gains[PATHS]; /* of the recordings */
};

static struct meters open_meters(const struct harness *harness)
{
    struct meters meters = {harness, .contexts = {open_reference(), open_cpu()}};
    expect_ok(
        vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.chunk_size = 9000), &meters.contexts[BLOCKING]));
    return meters;
}

static void close_meters(struct meters *meters)
{
    for (enum path path = 0; path < BUFFER; path++)
        vkhist_destroy(meters->contexts[path]);
}

/* `desc` has f32 or u8 pixels, of one channel or four. */
static void meter(struct meters *meters, enum path path, vkhist_desc desc, const void *pixels,
                  const vkhist_metering *metering)
{
    const struct harness *harness = meters->harness;
    const uint32_t texel_size = vkhist_type_size(desc.type) * desc.channels;
    const size_t size = (size_t)(desc.width * desc.height) * texel_size;
    vkhist_exposure *exposure = &meters->exposures[path];
    desc.operation = VKHIST_EXPOSURE;
    if (path < BUFFER) {
        expect_ok(vkhist_meter(meters->contexts[path], &desc,
                               VKHIST_ARRAYS(.samples = pixels, .samples_size = size), metering, exposure));
        return;
    }
    struct harness_buffer samples = buffer_with(harness, pixels, size);
    struct harness_buffer kept = buffer_with(harness, NULL, 12 + sizeof *exposure);
    struct harness_image image = {0};
    vkhist_buffers buffers = {.samples = harness_whole(&samples),
                              .exposure = {kept.handle, 12, sizeof *exposure}};
    if (path == IMAGE) {
        desc.format = desc.type == VKHIST_U8 ? VK_FORMAT_R8_UNORM
                      : desc.channels == 1   ? VK_FORMAT_R32_SFLOAT
                                             : VK_FORMAT_R32G32B32A32_SFLOAT;
        desc.type = desc.channels = 0;
        image = image_with(harness,
                           (struct harness_image){desc.format, (uint32_t)desc.width, (uint32_t)desc.height,
                                                  .texel_size = texel_size},
                           pixels);
        buffers = (vkhist_buffers){.image = image.view, .exposure = buffers.exposure};
    }
    memcpy((char *)kept.mapped + 12, exposure, sizeof *exposure);
    struct bound bound = bind_to(harness, harness->context, &desc, buffers);
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_exposure(bound.binding, harness->cmd, metering));
    assert_true(harness_run(harness));
    memcpy(exposure, (char *)kept.mapped + 12, sizeof *exposure);
    meters->gains[path] = *(const float *)results_at(&bound, bound.info.gain_offset);
    unbind(harness, &bound);
    harness_image_destroy(harness, &image);
    harness_buffer_destroy(harness, &kept);
    harness_buffer_destroy(harness, &samples);
}

/* The pixels are noise over many stops, so a wrong choice of them shows. */
static void every_path_meters_the_same_pixels(void **state)
{
    static const vkhist_desc descs[] = {
        {.type = VKHIST_F32, .channels = 1, .width = WIDTH, .height = HEIGHT, REGION},
        {.type = VKHIST_F32, .channels = 4, .width = WIDTH, .height = HEIGHT},
        {.type = VKHIST_U8, .channels = 1, .width = WIDTH, .height = HEIGHT, REGION, .flags = VKHIST_SRGB},
    };
    static const vkhist_metering settings[] = {
        {.pattern = VKHIST_CENTRE_WEIGHTED, .pre_exposure = 0.3F},
        {.pattern = VKHIST_CENTRE_WEIGHTED, .radius = 0.05F, .centre = {-0.5F, 0.3F}},
        {.pattern = VKHIST_SPOT, .centre = {0.45F, -0.2F}, .pre_exposure = 0x1p-9F},
    };
    struct meters meters = open_meters(*state);
    EACH_SEED (i, 0, COUNT_OF(descs)) {
        struct random random = seeded(i);
        float *pixels = random_bytes(&random, sizeof(float[PIXELS][4]));
        for (size_t k = 0; descs[i].type == VKHIST_F32 && k < 4 * PIXELS; k++)
            pixels[k] = exp2f((float)next_below(&random, 3000) / 101 - 12);
        for (size_t k = 0; k < COUNT_OF(settings) * PATHS; k++) {
            trying("description %d, settings %zu, path %zu", (int)i, k / PATHS, k % PATHS);
            meter(&meters, k % PATHS, descs[i], pixels, &settings[k / PATHS]);
            expect_near(meters.exposures[k % PATHS].metered, meters.exposures[REFERENCE].metered, 2e-5,
                        "metered");
        }
        free(pixels);
    }
    close_meters(&meters);
}

/* The share of the weight that the pixels of 2^8 have, among those of 1. */
static double bright_share(struct meters *meters, const float *pixels, vkhist_metering metering)
{
    meter(
        meters, CPU,
        (vkhist_desc){
            .type = VKHIST_F32, .channels = 1, .width = 4 * (uint64_t)WIDTH, .height = 4 * (uint64_t)HEIGHT},
        pixels, &metering);
    return (meters->exposures[CPU].metered - 0.0625) / 8;
}

/* The dither must not beat against a fine pattern in the picture either. */
static void a_pattern_weighs_pixels_as_the_header_says(void **state)
{
    static float pixels[4 * HEIGHT][4 * WIDTH];
    struct meters meters = open_meters(*state);
    const double mean_size = 2 * (WIDTH + HEIGHT);
    for (int picture = 0; picture < 4; picture++) {
        double weights[2][2] = {{0}};
        for (int y = 0; y < 4 * HEIGHT; y++) {
            for (int x = 0; x < 4 * WIDTH; x++) {
                const double distance = hypot(x - 2 * WIDTH, y - 2 * HEIGHT) / mean_size;
                const bool is_bright =
                    (bool[]){distance < 0.2, (x + y) % 2, x % 2 && y % 2, x > 2 * WIDTH + 130}[picture];
                pixels[y][x] = is_bright ? 256 : 1;
                weights[0][is_bright] += fmax(1 - distance / 0.5, 0);
                weights[1][is_bright] += hypot(x - 3 * WIDTH, y - HEIGHT) <= 0.075 * mean_size;
            }
        }
        trying("picture %d", picture);
        expect_near(bright_share(&meters, pixels[0], (vkhist_metering){.pattern = VKHIST_CENTRE_WEIGHTED}),
                    weights[0][1] / (weights[0][0] + weights[0][1]), 0.003, "centre-weighted");
        expect_near(bright_share(&meters, pixels[0],
                                 (vkhist_metering){.pattern = VKHIST_SPOT, .centre = {0.25F, -0.25F}}),
                    weights[1][1] / (weights[1][0] + weights[1][1]), 0.003, "a spot");
    }
    for (uint64_t size = 1; size < 5; size++) {
        meters.exposures[CPU].frames = 0;
        meter(&meters, CPU, (vkhist_desc){.type = VKHIST_F32, .channels = 1, .width = size, .height = 1},
              pixels, VKHIST_METERING(.pattern = VKHIST_CENTRE_WEIGHTED, .radius = 1e-9F));
        assert_int_equal(meters.exposures[CPU].frames, 1);
    }
    close_meters(&meters);
}

/* As an f16 target stores it: to the nearest, or towards zero. */
static float as_half(double value, bool truncates)
{
    int exponent = 0;
    const double steps = frexp(value, &exponent) * 2048;
    return (float)ldexp(truncates ? floor(steps) : round(steps), exponent - 11);
}

/* 128 is on a bin's edge, where the rounding of the stored frame could make it change sides. */
static void a_pre_exposed_scene_settles_and_never_oscillates(void **state)
{
    static const double scenes[] = {100, 128, 128, 0.003};
    const vkhist_desc desc = {.type = VKHIST_F32,
                              .channels = 1,
                              .width = 1,
                              .height = 1,
                              .flags = VKHIST_STOPS,
                              .lo = -9,
                              .hi = 39,
                              .bins = 384};
    struct meters meters = open_meters(*state);
    for (size_t i = 0; i < COUNT_OF(scenes) * PATHS * 2; i++) {
        const enum path path = i % PATHS;
        const size_t scene = i / PATHS / 2;
        vkhist_exposure *exposure = &meters.exposures[path];
        *exposure = (vkhist_exposure){0};
        for (int frame = 0; frame < 4; frame++) {
            const float last = frame == 0 ? 1 : exposure->scale;
            const float stored = as_half(scenes[scene] * last, scene == 2);
            trying("scene %zu, frame %d, on path %d", scene, frame, path);
            meter(&meters, path, desc, &stored,
                  VKHIST_METERING(.seconds = INFINITY,
                                  .pre_exposure = i / PATHS % 2 ? last : VKHIST_LAST_SCALE));
            expect_near(log2(scenes[scene] * exposure->scale), log2(0.18), 0.0626, "the exposed scene");
            if (frame != 0)
                expect_near(exposure->scale, last, 0, "the scale");
            if (path >= BUFFER)
                expect_near(meters.gains[path] * last / exposure->scale, 1, 1e-6, "the gain");
        }
    }
    close_meters(&meters);
}

static void wrong_settings_are_refused_by_name(void **state)
{
    (void)state;
    static const vkhist_curve_point falling[] = {{1, 0}, {1.001F, 0}, {0, NAN}};
    static const struct {
        vkhist_metering metering;
        vkhist_desc desc;
        const char *words;
    } mistakes[] = {
        {{.pre_exposure = -2}, {0}, "metering.pre_exposure is -2"},
        {{.pre_exposure = INFINITY}, {0}, "metering.pre_exposure is inf"},
        {{.pre_exposure = 0x1p99F}, {.flags = VKHIST_STOPS, .hi = 999}, "with metering.pre_exposure"},
        {{.transition = -1}, {0}, "metering.transition is -1"},
        {{.pattern = 3}, {0}, "metering.pattern is 3"},
        {{.radius = 2.5F}, {0}, "metering.radius is 2.5"},
        {{.centre = {0, 0.75F}}, {0}, "metering.centre is 0 and 0.75"},
        {{.pattern = VKHIST_SPOT}, {.tile_columns = 2}, "cannot go with desc.tile_columns"},
        {{.pattern = VKHIST_SPOT}, {.width = 32769}, "the limit is 32768"},
        {{.curve_points = 1}, {0}, "need each other"},
        {{.curve = falling, .curve_points = 9}, {0}, "metering.curve_points is 9"},
        {{.curve = falling, .curve_points = 2}, {0}, "metering.curve[1].stops"},
        {{.curve = falling + 2, .curve_points = 1}, {0}, "metering.curve[0] is 0 and nan"},
    };
    vkhist_context *cpu = open_cpu();
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_error(vkhist_meter(cpu, &mistakes[i].desc, VKHIST_ARRAYS(.flags = 0), &mistakes[i].metering,
                                  &(vkhist_exposure){0}),
                     VKHIST_INVALID, mistakes[i].words);
    vkhist_destroy(cpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_meters_the_same_pixels),
        cmocka_unit_test(a_pattern_weighs_pixels_as_the_header_says),
        cmocka_unit_test(a_pre_exposed_scene_settles_and_never_oscillates),
        cmocka_unit_test(wrong_settings_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
