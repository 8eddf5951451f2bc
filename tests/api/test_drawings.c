/* The drawn scopes: where their traces lie, that they look alike at any size, and that all paths draw the
 * same. */
#include "support/corrected.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct drawn {
    uint32_t width, height;
    uint8_t *rgba;
};

static struct drawn drawn_by(vkhist_context *context, const vkhist_desc *desc, const void *samples,
                             vkhist_scope scope)
{
    const struct drawn drawn = {scope.x + scope.width, scope.y + scope.height,
                                allocate((size_t)4 * (scope.x + scope.width) * (scope.y + scope.height))};
    expect_ok(vkhist_draw(
        context, desc,
        VKHIST_ARRAYS(.samples = samples, .samples_size = (size_t)info_of(context, desc).samples_size),
        &scope, drawn.rgba, (size_t)4 * drawn.width * drawn.height));
    return drawn;
}

static struct drawn drawn_on_cpu(vkhist_desc desc, const void *samples, vkhist_scope scope)
{
    vkhist_context *cpu = open_cpu();
    const struct drawn drawn = drawn_by(cpu, &desc, samples, scope);
    vkhist_destroy(cpu);
    return drawn;
}

static int at(struct drawn drawn, size_t x, size_t y, size_t channel)
{
    return drawn.rgba[4 * (y * drawn.width + x) + channel];
}

static size_t brightest_row(struct drawn drawn, size_t x, size_t channel)
{
    size_t row = 0;
    for (size_t y = 0; y < drawn.height; y++)
        row = at(drawn, x, y, channel) > at(drawn, x, row, channel) ? y : row;
    return row;
}

/* Frees `got`. */
static void expect_alike(struct drawn got, struct drawn expected, int codes, const char *how)
{
    for (size_t i = 0; i < (size_t)4 * got.width * got.height; i++) {
        if (abs(got.rgba[i] - expected.rgba[i]) > codes)
            fail_with("%s: pixel %zu,%zu has %d, not %d", how, i / 4 % got.width, i / 4 / got.width,
                      got.rgba[i], expected.rgba[i]);
    }
    free(got.rgba);
}

/* A band of 64 levels in every column, so that no trace is at full brightness. The caller frees it. */
static uint8_t *band(size_t width, size_t height)
{
    uint8_t *grey = allocate(width * height);
    for (size_t i = 0; i < width * height; i++)
        grey[i] = (uint8_t)(70 + i / width % 64);
    return grey;
}

static void uneven_columns_and_levels_draw_no_stripes(void **state)
{
    (void)state;
    uint8_t *grey = band(1000, 64);
    const struct drawn drawn = drawn_on_cpu(
        (vkhist_desc){.width = 1000, .height = 64, .tile_columns = 640, .operation = VKHIST_DRAW_WAVEFORM},
        grey, (vkhist_scope){.width = 700, .height = 300});
    assert_in_range(at(drawn, 0, 180, 1), 100, 200);
    for (size_t y = 152; y < 215; y++) {
        for (size_t x = 0; x < 700; x++)
            assert_true(abs(at(drawn, x, y, 1) - at(drawn, 0, 180, 1)) <= 1);
    }
    assert_int_equal(at(drawn, 9, 100, 1), 0);
    free(drawn.rgba);
    free(grey);
}

static void a_scope_looks_alike_for_any_size_of_picture_and_of_drawing(void **state)
{
    (void)state;
    uint8_t *small = band(50, 64);
    uint8_t *large = band(1500, 640);
    const vkhist_scope scope = {.width = 200, .height = 100};
    for (vkhist_operation operation = VKHIST_DRAW_HISTOGRAM; operation <= VKHIST_DRAW_WAVEFORM; operation++) {
        const vkhist_desc desc = {.width = 1500, .height = 640, .operation = operation};
        const struct drawn drawn = drawn_on_cpu(desc, large, scope);
        expect_alike(
            drawn_on_cpu((vkhist_desc){.width = 50, .height = 64, .operation = operation}, small, scope),
            drawn, 1, "the small picture");
        const struct drawn zoomed = drawn_on_cpu(desc, large, (vkhist_scope){.width = 1000, .height = 500});
        assert_true(at(drawn, 80, 60, 1) > 100 && abs(at(zoomed, 402, 302, 1) - at(drawn, 80, 60, 1)) <= 1);
        const struct drawn dim =
            drawn_on_cpu(desc, large, (vkhist_scope){.width = 200, .height = 100, .gain = 0.25F});
        assert_true(at(dim, 80, 60, 1) < at(drawn, 80, 60, 1) * 2 / 3);
        free(dim.rgba);
        free(zoomed.rgba);
        free(drawn.rgba);
    }
    free(large);
    free(small);
}

static void a_spike_at_black_leaves_the_rest_standing(void **state)
{
    (void)state;
    uint8_t *grey = band(10, 6400);
    for (size_t i = 640; i < 64000; i++)
        grey[i] = (uint8_t)(16 + i % 3);
    const struct drawn drawn =
        drawn_on_cpu((vkhist_desc){.width = 10, .height = 6400, .operation = VKHIST_DRAW_HISTOGRAM}, grey,
                     (vkhist_scope){.width = 256, .height = 100});
    assert_int_equal(brightest_row(drawn, 17, 1), 0);
    assert_in_range(brightest_row(drawn, 100, 1), 40, 60);
    free(drawn.rgba);
    free(grey);
}

static void each_colour_is_drawn_at_its_level_and_in_its_tint(void **state)
{
    (void)state;
    static const uint16_t bgr[] = {50000, 30000, 10000};
    vkhist_desc desc = {
        .type = VKHIST_U16, .channels = 3, .width = 1, .flags = VKHIST_BGR, .operation = VKHIST_DRAW_PARADE};
    const struct drawn parade = drawn_on_cpu(desc, bgr, (vkhist_scope){.width = 30, .height = 256});
    desc.operation = VKHIST_DRAW_HISTOGRAM;
    const struct drawn histogram = drawn_on_cpu(desc, bgr, (vkhist_scope){.width = 256, .height = 30});
    for (size_t colour = 0; colour < 3; colour++) {
        const size_t level = bgr[2 - colour] / 256U;
        assert_int_equal(brightest_row(parade, 10 * colour, colour), 255 - level);
        assert_int_equal(brightest_row(parade, 10 * colour + 9, colour), 255 - level);
        assert_true(at(histogram, level, 15, colour) > 2 * at(histogram, level, 15, (colour + 1) % 3) &&
                    at(histogram, level + 1, 15, colour) == 0);
    }
    free(histogram.rgba);
    free(parade.rgba);
}

/* In BT.601, 75% red has a Cb of -0.1265 and a Cr of 0.375. */
static void a_colour_bar_lies_in_its_target(void **state)
{
    (void)state;
    const vkhist_desc desc = {.type = VKHIST_F32,
                              .channels = 3,
                              .width = 1,
                              .luma = VKHIST_BT601,
                              .operation = VKHIST_DRAW_VECTORSCOPE};
    const struct drawn red =
        drawn_on_cpu(desc, (float[]){0.75F, 0, 0}, (vkhist_scope){.width = 356, .height = 256});
    const struct drawn grey =
        drawn_on_cpu(desc, (float[]){0.5F, 0.5F, 0.5F}, (vkhist_scope){.width = 356, .height = 256});
    const size_t x = 50 + 95;
    assert_true(at(red, x, 31, 0) + at(red, x, 32, 0) > 250 && at(grey, x, 31, 0) + at(grey, x, 32, 0) == 0);
    assert_true(at(grey, x - 3, 32, 0) > 50 && at(grey, x + 4, 32, 0) > 50 && at(grey, x, 28, 0) > 50 &&
                at(grey, x, 35, 0) > 50);
    free(grey.rgba);
    free(red.rgba);
}

#define WIDTH 530
#define HEIGHT 37

/* For an image if there is a frame, and else for a buffer. */
static struct drawn drawn_by_recording(const struct harness *harness, vkhist_desc desc, const void *rgba,
                                       vkhist_scope scope, const vkhist_frame *frame)
{
    const struct drawn drawn = {scope.x + scope.width, scope.y + scope.height,
                                allocate((size_t)4 * (scope.x + scope.width) * (scope.y + scope.height))};
    struct harness_image output = image_with(
        harness,
        (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, drawn.width, drawn.height, 4, .is_output = true},
        drawn.rgba);
    struct harness_image image = image_with(
        harness, (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, WIDTH, HEIGHT, .texel_size = 4}, rgba);
    struct harness_buffer input = buffer_with(harness, rgba, (size_t)4 * WIDTH * HEIGHT);
    desc.channels = frame ? 0 : 4;
    desc.format = frame ? image.format : 0;
    struct bound bound =
        bind_to(harness, harness->context, &desc,
                frame ? (vkhist_buffers){.slots = 1}
                      : (vkhist_buffers){.samples = harness_whole(&input), .output_image = output.view});
    assert_true(harness_begin(harness));
    expect_ok(frame ? vkhist_record_frame(bound.binding, harness->cmd,
                                          VKHIST_FRAME(.region = frame->region, .image = image.view,
                                                       .output_image = output.view, .scope = &scope))
                    : vkhist_record_scope(bound.binding, harness->cmd, &scope));
    assert_true(harness_run(harness) && harness_image_read(harness, &output, drawn.rgba));
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &input);
    harness_image_destroy(harness, &image);
    harness_image_destroy(harness, &output);
    return drawn;
}

static void every_path_draws_the_same_within_a_code(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_scope scopes[] = {{.width = 301, .height = 90, .x = 3, .y = 2},
                                          {.width = 2, .height = 1, .gain = 3}};
    static const VkRect2D regions[] = {{{7, 3}, {90, 30}}, {{-5, 0}, {5, 9}}};
    uint8_t *rgba = dull_noise(1, (size_t)4 * WIDTH * HEIGHT);
    EACH_SEED (operation, VKHIST_DRAW_HISTOGRAM, VKHIST_DRAW_VECTORSCOPE + 1) {
        for (size_t i = 0; i < COUNT_OF(scopes); i++) {
            const vkhist_desc desc = {
                .channels = 4, .width = WIDTH, .height = HEIGHT, .operation = (vkhist_operation)operation};
            const struct drawn whole = drawn_on_cpu(desc, rgba, scopes[i]);
            assert_true(at(whole, 0, 0, 3) == (i == 0 ? 0 : 255) &&
                        at(whole, whole.width - 1, whole.height - 1, 3) == 255);
            expect_alike(drawn_by(harness->context, &desc, rgba, scopes[i]), whole, 0, "the blocking call");
            expect_alike(drawn_by_recording(harness, desc, rgba, scopes[i], NULL), whole, 1, "the buffer");
            vkhist_desc zoomed = desc;
            zoomed.region = i == 0 ? (vkhist_rect){7, 3, 90, 30} : (vkhist_rect){0, 0, 0, 9};
            const struct drawn part = drawn_on_cpu(zoomed, rgba, scopes[0]);
            expect_alike(
                drawn_by_recording(harness, desc, rgba, scopes[0], VKHIST_FRAME(.region = &regions[i])), part,
                1, "the frame");
            free(part.rgba);
            free(whole.rgba);
        }
    }
    free(rgba);
}

static void a_bad_scope_is_refused(void **state)
{
    static const struct {
        vkhist_desc desc;
        vkhist_scope scope;
        const char *words;
    } cases[] = {
        {{.operation = VKHIST_LEVELS}, {.width = 2, .height = 2}, "needs a scope"},
        {{.operation = VKHIST_DRAW_VECTORSCOPE}, {.width = 2, .height = 2}, "needs colours"},
        {{.operation = VKHIST_DRAW_PARADE, .images = 2}, {.width = 2, .height = 2}, "images"},
        {{.operation = VKHIST_DRAW_HISTOGRAM, .bins = 4097}, {.width = 2, .height = 2}, "desc.bins is 4097"},
        {{.operation = VKHIST_DRAW_WAVEFORM}, {.width = 2}, "needs its size"},
        {{.operation = VKHIST_DRAW_WAVEFORM}, {.width = 2, .height = 16385}, "scope.height is 16385"},
        {{.operation = VKHIST_DRAW_WAVEFORM}, {.width = 2, .height = 2, .gain = NAN}, "scope.gain"},
        {{.operation = VKHIST_DRAW_WAVEFORM}, {.width = 2, .height = 2, .pitch = 7}, "scope.pitch is 7"},
        {{.operation = VKHIST_DRAW_WAVEFORM}, {.width = 2, .height = 2, .x = 1}, "spans 24 bytes"},
    };
    uint8_t pixels[16];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_draw(((struct harness *)*state)->context, &cases[i].desc,
                                 VKHIST_ARRAYS(.flags = 0), &cases[i].scope, pixels, sizeof pixels),
                     VKHIST_INVALID, cases[i].words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uneven_columns_and_levels_draw_no_stripes),
        cmocka_unit_test(a_scope_looks_alike_for_any_size_of_picture_and_of_drawing),
        cmocka_unit_test(a_spike_at_black_leaves_the_rest_standing),
        cmocka_unit_test(each_colour_is_drawn_at_its_level_and_in_its_tint),
        cmocka_unit_test(a_colour_bar_lies_in_its_target),
        cmocka_unit_test(every_path_draws_the_same_within_a_code),
        cmocka_unit_test(a_bad_scope_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
