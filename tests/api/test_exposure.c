/* Metering, and adapting from frame to frame: on the CPU, by the blocking call, and recorded from an image.
 */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PIXELS 4
#define FRAMES 5
#define GREY 0.18

/* Stops, for a luminance of 2^stops in the middle of one of the default bins. */
#define HALF_BIN 0.0625F

enum path {
    CPU,
    BLOCKING,
    RECORDED,
    RECORDED_IN_HOST_STATE,
    PATHS
};

struct frame {
    float pixels[PIXELS];
    vkhist_metering metering;
    double metered, adapted; /* what is expected after it */
};

struct story {
    const char *name;
    vkhist_desc desc;
    const float *weights;
    uint32_t frame_count, metered_frames;
    struct frame frames[FRAMES];
};

#define ALL(value)                                                                                           \
    {                                                                                                        \
        value, value, value, value                                                                           \
    }
#define AT(stops) ((stops) + HALF_BIN)
#define NOTHING (-2.4739312)

/* Stands for NULL. */
#define NO_SETTINGS                                                                                          \
    {                                                                                                        \
        .struct_size = 1                                                                                     \
    }

/* e^-1 of the way is left. */
#define LEFT 0.36787944

static const vkhist_curve_point curve[VKHIST_MAX_CURVE_POINTS] = {{-4, -2}, {-1, 1}, {3, -1}, {5, 0},
                                                                  {8, 0},   {9, 7},  {10, 1}, {18, 5}};
#define CURVE(points) .curve = curve, .curve_points = (points)

static const struct story stories[] = {
    {"a dark scene is not made darker",
     {.flags = VKHIST_STOPS | VKHIST_CLAMP, .lo = -8, .hi = 8, .bins = 64},
     NULL,
     1,
     1,
     {{{0, 0, 0, 1}, {0}, -5.875, -5.875}}},
    {"without clamping, black is left out",
     {.flags = VKHIST_STOPS, .lo = -8, .hi = 8, .bins = 64},
     NULL,
     1,
     1,
     {{{0, 0, 0, 1}, {0}, 0.125, 0.125}}},
    {"a letterbox is left out",
     {0},
     NULL,
     2,
     2,
     {{{0, 0.25F, 0.25F, 0.25F}, {.low = 0.1F, .high = 0.9F}, AT(-2), AT(-2)},
      {{0, 0.25F, 0.25F, 0}, {.low = 0.1F, .high = 0.9F, .seconds = 9}, AT(-2), AT(-2)}}},
    {"a black frame holds",
     {0},
     NULL,
     2,
     1,
     {{ALL(4), {0}, AT(2), AT(2)}, {ALL(0), {.seconds = 1}, AT(2), AT(2)}}},
    {"black is metered on request",
     {.flags = VKHIST_CLAMP},
     NULL,
     1,
     1,
     {{{0, 0, 2, 2}, {0}, AT(-8), AT(-8)}}},
    {"what is above the range is at its top",
     {.flags = VKHIST_STOPS, .lo = -10, .hi = 10, .bins = 160},
     NULL,
     2,
     2,
     {{ALL(2000), {0}, 10 - HALF_BIN, 10 - HALF_BIN},
      {{1, 2000, INFINITY, 0}, {.seconds = INFINITY, .high = 2 / 3.0F}, 5, 5}}},
    {"and so is its weight",
     {.weights = VKHIST_WEIGHTS_F32},
     (const float[]){1, 3, 9, 9},
     1,
     1,
     {{{0x1p-1F, 1e30F, 0, NAN},
       {0},
       (AT(-1) + 3 * (31 - HALF_BIN)) / 4,
       (AT(-1) + 3 * (31 - HALF_BIN)) / 4}}},
    {"from starlight to the sun",
     {0},
     NULL,
     3,
     3,
     {{ALL(1e-5F), {0}, AT(-16.625), AT(-16.625)},
      {ALL(1e6F), {.seconds = INFINITY}, AT(19.875), AT(19.875)},
      {ALL(2e9F), {.seconds = INFINITY}, AT(30.875), AT(30.875)}}},
    {"each limit alone",
     {0},
     NULL,
     4,
     4,
     {{ALL(1024), {.darkest = -4}, AT(10), AT(10)},
      {ALL(0x1p-9F), {.darkest = -4, .seconds = INFINITY}, AT(-9), -4},
      {ALL(0.25F), {.brightest = 4, .seconds = INFINITY}, AT(-2), AT(-2)},
      {ALL(1024), {.brightest = 4, .seconds = INFINITY}, AT(10), 4}}},
    {"limits at 0 stops",
     {0},
     NULL,
     2,
     2,
     {{ALL(1024), {.darkest = -4, .brightest = VKHIST_ZERO_STOPS}, AT(10), 0},
      {ALL(0.25F), {.darkest = VKHIST_ZERO_STOPS, .seconds = INFINITY}, AT(-2), 0}}},
    {"no settings follow at once, and no seconds pause",
     {0},
     NULL,
     3,
     3,
     {{ALL(0.25F), NO_SETTINGS, AT(-2), AT(-2)},
      {ALL(32), NO_SETTINGS, AT(5), AT(5)},
      {ALL(1), {0}, AT(0), AT(5)}}},
    {"percentiles cut through a pixel",
     {0},
     NULL,
     2,
     2,
     {{{1, 4, 16, 4096}, {.low = 0.25F, .high = 0.75F}, AT(3), AT(3)},
      {{1, 4, 16, 4096}, {.low = 0.125F, .high = 0.5F}, AT(4 / 3.0), AT(3)}}},
    {"the two speeds",
     {0},
     NULL,
     3,
     3,
     {{ALL(1), {0}, AT(0), AT(0)},
      {ALL(16), {.seconds = 0.5F, .darken_speed = 2, .brighten_speed = 99}, AT(4), AT(4 - 4 * LEFT)},
      {ALL(1),
       {.seconds = 4, .darken_speed = 99, .brighten_speed = 0.25F},
       AT(0),
       AT((4 - 4 * LEFT) * LEFT)}}},
    {"two half frames are one whole",
     {0},
     NULL,
     3,
     3,
     {{ALL(16), {0}, AT(4), AT(4)},
      {ALL(1), {.seconds = 0.5F}, AT(0), AT(4 * 0.60653066)},
      {ALL(1), {.seconds = 0.5F}, AT(0), AT(4 * LEFT)}}},
    {"stops a second, and exponential near the goal",
     {0},
     NULL,
     5,
     5,
     {{ALL(1), {0}, AT(0), AT(0)},
      {ALL(1024), {.transition = 2, .seconds = 1.5F, .darken_speed = 4}, AT(10), AT(6)},
      {ALL(1024), {.transition = 2, .darken_speed = 4}, AT(10), AT(6)},
      {ALL(1024), {.transition = 2, .seconds = 1, .darken_speed = 4}, AT(10), AT(10 - 2 * LEFT)},
      {ALL(512), {.transition = 2, .seconds = 2}, AT(9), AT(9 + (1 - 2 * LEFT) * LEFT)}}},
    {"stops a second with no end, and at the goal",
     {0},
     NULL,
     4,
     4,
     {{ALL(1), {.transition = 1}, AT(0), AT(0)},
      {ALL(1), {.transition = 1, .seconds = 1}, AT(0), AT(0)},
      {ALL(64), {.transition = 1e-30F, .seconds = INFINITY}, AT(6), AT(6)},
      {ALL(4), {.transition = 1, .brighten_speed = INFINITY}, AT(2), AT(2)}}},
    {"limits in EV100",
     {0},
     NULL,
     2,
     2,
     {{ALL(1024), {.flags = VKHIST_EV100, .brightest = 3}, AT(10), 0},
      {ALL(0x1p-9F),
       {.flags = VKHIST_EV100, .darkest = VKHIST_ZERO_STOPS, .seconds = INFINITY},
       AT(-9),
       -3}}},
    {"a compensation curve",
     {0},
     NULL,
     5,
     5,
     {{ALL(0x1p-9F), {CURVE(8)}, AT(-9), AT(-9)},
      {ALL(1), {CURVE(8), .seconds = INFINITY, .compensation = 1}, AT(0), AT(0)},
      {ALL(0x1p17F), {CURVE(8), .seconds = INFINITY}, AT(17), AT(17)},
      {ALL(1), {CURVE(3), .flags = VKHIST_EV100}, AT(0), AT(17)},
      {ALL(0.25F), {CURVE(3), .flags = VKHIST_EV100, .seconds = INFINITY}, AT(-2), AT(-2)}}},
    {"a cut, and an endless speed",
     {0},
     NULL,
     3,
     2,
     {{ALL(1), {0}, AT(0), AT(0)},
      {ALL(16), {.flags = VKHIST_RESET}, AT(4), AT(4)},
      {ALL(1), {.brighten_speed = INFINITY}, AT(0), AT(0)}}},
    {"limits and compensation",
     {0},
     NULL,
     2,
     2,
     {{ALL(1024), {.darkest = -2, .brightest = 3, .compensation = 1.5F}, AT(10), 3},
      {ALL(0x1p-16F),
       {.darkest = -2, .brightest = 3, .compensation = -1, .seconds = INFINITY},
       AT(-16),
       -2}}},
    {"nothing poisons the state",
     {0},
     NULL,
     5,
     3,
     {{ALL(NAN), {0}, NOTHING, NOTHING},
      {{NAN, 4, NAN, 4}, {0}, AT(2), AT(2)},
      {ALL(NAN), {.seconds = 9}, AT(2), AT(2)},
      {{INFINITY, -INFINITY, -1, INFINITY}, {.seconds = 99}, 31 - HALF_BIN, 31 - HALF_BIN},
      {ALL(8), {.seconds = 99}, AT(3), AT(3)}}},
    {"weights",
     {.weights = VKHIST_WEIGHTS_F32},
     (const float[]){0, 0.25F, 0.75F, -5},
     1,
     1,
     {{{4096, 1, 16, 2}, {0}, AT(3), AT(3)}}},
    {"tiles together, in many bins",
     {.tile_columns = 2, .flags = VKHIST_STOPS, .lo = -8, .hi = 8, .bins = 1024},
     NULL,
     2,
     2,
     {{{1, 4, 16, 64}, {.high = 0.75F}, 2 + 1 / 128.0, 2 + 1 / 128.0},
      {ALL(1), {0}, 1 / 128.0, 2 + 1 / 128.0}}},
};

static struct harness_image row_of(const struct harness *harness, const float *values)
{
    return image_with(
        harness,
        (struct harness_image){.format = VK_FORMAT_R32_SFLOAT, .width = PIXELS, .height = 1, .texel_size = 4},
        values);
}

/* Twice from the same exposure: a binding must leave itself ready for the next frame. */
static void record_frame(const struct harness *harness, vkhist_desc desc, const struct story *story,
                         const struct frame *frame, const vkhist_metering *metering, enum path path,
                         vkhist_exposure *exposure)
{
    desc.format = VK_FORMAT_R32_SFLOAT;
    struct harness_image image = row_of(harness, frame->pixels);
    struct harness_image weights =
        story->weights ? row_of(harness, story->weights) : (struct harness_image){0};
    struct harness_buffer state =
        buffer_with(harness, NULL, (size_t)info_of(harness->context, &desc).state_size);
    struct harness_buffer kept = buffer_with(harness, NULL, 4 + sizeof *exposure);
    vkhist_buffers buffers = *VKHIST_BUFFERS(.image = image.view, .weights_image = weights.view,
                                             .exposure = {kept.handle, 4, sizeof *exposure});
    if (path == RECORDED_IN_HOST_STATE) {
        buffers.state = harness_whole(&state);
        buffers.state_mapping = state.mapped;
    }
    struct bound bound = bind_to(harness, harness->context, &desc, buffers);
    for (int round = 0; round < 2; round++) {
        memcpy((char *)kept.mapped + 4, exposure, sizeof *exposure);
        assert_true(harness_begin(harness));
        expect_ok(vkhist_record_exposure(bound.binding, harness->cmd, metering));
        assert_true(harness_run(harness));
    }
    memcpy(exposure, (char *)kept.mapped + 4, sizeof *exposure);
    const uint32_t *counts = results_at(&bound, 0);
    uint32_t total = 0;
    for (uint32_t i = 0; i < bound.info.histograms * bound.info.stride; i++)
        total += i % bound.info.stride <= bound.info.nan ? counts[i] : 0;
    assert_int_equal(total, PIXELS);
    if (story == stories) {
        assert_int_equal(counts[0], 3);
        assert_int_equal(counts[32], 1);
    }
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &kept);
    harness_buffer_destroy(harness, &state);
    harness_image_destroy(harness, &weights);
    harness_image_destroy(harness, &image);
}

static double compensation_at(const vkhist_metering *metering, double stops)
{
    const double at = stops + (metering->flags & VKHIST_EV100 ? 3 : 0);
    const vkhist_curve_point *after = curve;
    while (after < curve + metering->curve_points && after->stops < at)
        after++;
    if (metering->curve_points == 0 || after == curve || after == curve + metering->curve_points)
        return metering->compensation +
               (metering->curve_points == 0 ? 0.0 : after[after == curve ? 0 : -1].compensation);
    const double share = (at - after[-1].stops) / (after->stops - after[-1].stops);
    return metering->compensation + after[-1].compensation * (1 - share) + after->compensation * share;
}

static void tell(const struct harness *harness, vkhist_context *context, const struct story *story,
                 enum path path, vkhist_exposure exposure)
{
    vkhist_desc desc = story->desc;
    desc.width = PIXELS;
    desc.operation = VKHIST_EXPOSURE;
    desc.type = path < RECORDED ? VKHIST_F32 : 0;
    for (const struct frame *frame = story->frames; frame < story->frames + story->frame_count; frame++) {
        trying("%s: frame %d on path %d", story->name, (int)(frame - story->frames), path);
        const vkhist_metering *metering = frame->metering.struct_size == 0 ? &frame->metering : NULL;
        if (path >= RECORDED)
            record_frame(harness, desc, story, frame, metering, path, &exposure);
        else
            expect_ok(
                vkhist_meter(context, &desc,
                             VKHIST_ARRAYS(.samples = frame->pixels, .samples_size = sizeof frame->pixels,
                                           .weights = story->weights, .weights_size = sizeof frame->pixels),
                             metering, &exposure));
        const double scale = GREY * exp2(compensation_at(&frame->metering, frame->adapted) - frame->adapted);
        expect_near(exposure.metered, frame->metered, 1e-4, "metered");
        expect_near(exposure.adapted, frame->adapted, 1e-4, "adapted");
        expect_near(exposure.scale, scale, 1e-4 * scale, "scale");
    }
    assert_int_equal(exposure.frames, story->metered_frames);
}

static void tell_everywhere(const struct harness *harness, const struct story *story, vkhist_exposure start)
{
    vkhist_context *cpu = open_cpu();
    for (enum path path = 0; path < PATHS; path++)
        tell(harness, path == CPU ? cpu : harness->context, story, path, start);
    vkhist_destroy(cpu);
}

static void each_story_ends_as_it_should(void **state)
{
    for (size_t i = 0; i < COUNT_OF(stories); i++)
        tell_everywhere(*state, &stories[i], (vkhist_exposure){0});
}

static void a_state_that_is_not_finite_is_forgotten(void **state)
{
    tell_everywhere(*state, &stories[0], (vkhist_exposure){NAN, NAN, 1, 77});
    tell_everywhere(*state, &stories[0], (vkhist_exposure){1, 1, INFINITY, 77});
}

static void a_frame_of_noise_is_metered_alike_from_a_buffer(void **state)
{
    const struct harness *harness = *state;
    struct random random = seeded(1);
    const size_t size = sizeof(uint8_t[200][300][3]);
    uint8_t *pixels = random_bytes(&random, size);
    const vkhist_desc *desc = VKHIST_DESC(.channels = 3, .width = 300, .height = 200, .flags = VKHIST_SRGB,
                                          .operation = VKHIST_EXPOSURE);
    const vkhist_metering *metering = VKHIST_METERING(.low = 0.3F, .high = 0.95F);
    vkhist_context *cpu = open_cpu();
    vkhist_exposure expected = {0};
    expect_ok(
        vkhist_meter(cpu, desc, VKHIST_ARRAYS(.samples = pixels, .samples_size = size), metering, &expected));
    vkhist_destroy(cpu);

    vkhist_context *smallest = import_smallest(harness);
    struct harness_buffer samples = buffer_with(harness, pixels, size);
    struct harness_buffer exposure = buffer_with(harness, &(vkhist_exposure){0}, sizeof expected);
    struct bound bound =
        bind_to(harness, smallest, desc,
                *VKHIST_BUFFERS(.samples = harness_whole(&samples), .exposure = harness_whole(&exposure)));
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_exposure(bound.binding, harness->cmd, metering));
    assert_true(harness_run(harness));
    expect_near(((vkhist_exposure *)exposure.mapped)->metered, expected.metered, 1e-4, "metered");
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &exposure);
    harness_buffer_destroy(harness, &samples);
    vkhist_destroy(smallest);
    free(pixels);
}

static float recorded_stops(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers)
{
    struct harness_buffer exposure = buffer_with(harness, &(vkhist_exposure){0}, sizeof(vkhist_exposure));
    buffers.exposure = harness_whole(&exposure);
    struct bound bound = bind_to(harness, harness->context, desc, buffers);
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_exposure(bound.binding, harness->cmd, NULL));
    assert_true(harness_run(harness));
    const float stops = ((vkhist_exposure *)exposure.mapped)->metered;
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &exposure);
    return stops;
}

static void bytes_in_memory_are_srgb_and_an_image_goes_by_its_format(void **state)
{
    const struct harness *harness = *state;
    static const uint8_t pixel[] = {118, 118, 118, 255};
    const double stops[] = {log2(GREY), log2(118 / 255.0)};
    struct harness_buffer buffer = buffer_with(harness, pixel, sizeof pixel);
    vkhist_context *contexts[] = {open_cpu(), harness->context};
    for (int is_linear = 0; is_linear < 2; is_linear++) {
        const vkhist_desc *desc = VKHIST_DESC(.channels = 4, .width = 1, .operation = VKHIST_EXPOSURE,
                                              .flags = is_linear ? VKHIST_LINEAR_CODES : 0);
        for (size_t i = 0; i < COUNT_OF(contexts); i++) {
            vkhist_exposure exposure = {0};
            expect_ok(vkhist_meter(contexts[i], desc,
                                   VKHIST_ARRAYS(.samples = pixel, .samples_size = sizeof pixel), NULL,
                                   &exposure));
            expect_near(exposure.metered, stops[is_linear], HALF_BIN, "host memory");
        }
        expect_near(recorded_stops(harness, desc, *VKHIST_BUFFERS(.samples = harness_whole(&buffer))),
                    stops[is_linear], HALF_BIN, "a buffer");
        const VkFormat format = is_linear ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R8G8B8A8_SRGB;
        struct harness_image image =
            image_with(harness, (struct harness_image){format, 1, 1, .texel_size = 4}, pixel);
        expect_near(recorded_stops(harness,
                                   VKHIST_DESC(.format = format, .width = 1, .operation = VKHIST_EXPOSURE),
                                   *VKHIST_BUFFERS(.image = image.view)),
                    stops[is_linear], HALF_BIN, "an image");
        harness_image_destroy(harness, &image);
    }
    vkhist_destroy(contexts[0]);
    harness_buffer_destroy(harness, &buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_story_ends_as_it_should),
        cmocka_unit_test(a_state_that_is_not_finite_is_forgotten),
        cmocka_unit_test(a_frame_of_noise_is_metered_alike_from_a_buffer),
        cmocka_unit_test(bytes_in_memory_are_srgb_and_an_image_goes_by_its_format),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
