/* Equalize, levels, match, CLAHE and threshold. tests/tool/test_opencv.py holds them against OpenCV's. */
#include "support/corrected.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t three_values[256] = {[20] = 1, [30] = 2, [250] = 1};
static const uint64_t wide[256] = {[100] = 1, [160] = 1};
static const uint64_t nothing[256];
static const struct {
    const char *name;
    vkhist_desc desc;
    vkhist_correction correction;
    uint8_t pixels[10], expected[10];
} small_pictures[] = {
    {"equalize", {.operation = VKHIST_EQUALIZE, .width = 5}, {0}, {7, 9, 8, 200, 7}, {0, 170, 85, 255, 0}},
    {"equalize one value", {.operation = VKHIST_EQUALIZE, .width = 2}, {0}, {7, 7}, {7, 7}},
    {"levels", {.operation = VKHIST_LEVELS, .width = 3}, {0}, {100, 110, 150}, {0, 51, 255}},
    {"a tenth at each end",
     {.operation = VKHIST_LEVELS, .width = 10},
     {.shadows = 0.1, .highlights = 0.1},
     {0, 10, 11, 11, 11, 12, 12, 14, 15, 99},
     {0, 0, 51, 51, 51, 102, 102, 204, 255, 255}},
    {"levels of one value", {.operation = VKHIST_LEVELS, .width = 2}, {0}, {7, 7}, {7, 7}},
    {"match",
     {.operation = VKHIST_MATCH, .width = 4},
     {.target = three_values, .target_size = sizeof three_values},
     {4, 3, 2, 1},
     {250, 30, 30, 20}},
    {"match nothing",
     {.operation = VKHIST_MATCH, .width = 2},
     {.target = nothing, .target_size = sizeof nothing},
     {4, 3},
     {4, 3}},
    {"threshold", {.operation = VKHIST_THRESHOLD, .width = 4}, {0}, {10, 10, 200, 200}, {0, 0, 255, 255}},
    {"alpha is copied, and its 0 not counted",
     {.operation = VKHIST_LEVELS, .channels = 2, .width = 4, .flags = VKHIST_SKIP_TRANSPARENT},
     {0},
     {10, 1, 0, 0, 15, 9, 11, 0},
     {0, 1, 0, 0, 255, 9, 51, 0}},
    {"one dark value is black", {.operation = VKHIST_THRESHOLD, .width = 2}, {0}, {77, 77}, {0, 0}},
    {"one light value is white", {.operation = VKHIST_THRESHOLD, .width = 2}, {0}, {128, 128}, {255, 255}},
    {"levels puts R, G and B on one line",
     {.operation = VKHIST_LEVELS, .channels = 3, .width = 3},
     {0},
     {100, 100, 100, 200, 200, 200, 160, 120, 110},
     {0, 0, 0, 255, 255, 255, 153, 51, 26}},
    {"its ends are those of any colour",
     {.operation = VKHIST_LEVELS, .channels = 3, .width = 2},
     {0},
     {201, 160, 160, 170, 170, 150},
     {255, 50, 50, 100, 100, 0}},
    {"and its shares are of all three",
     {.operation = VKHIST_LEVELS, .channels = 3, .width = 2},
     {.shadows = 0.2, .highlights = 0.2},
     {250, 151, 110, 120, 100, 3},
     {255, 255, 50, 100, 0, 0}},
    {"unless a channel is selected",
     {.operation = VKHIST_LEVELS, .channels = 3, .width = 2, .selected = 1, .select = {1}},
     {0},
     {250, 151, 110, 120, 100, 3},
     {255, 255, 50, 100, 0, 0}},
    {"match scales the chroma as the contrast",
     {.operation = VKHIST_MATCH, .channels = 3, .width = 2, .coefficients = {0, 1, 0}},
     {.target = wide, .target_size = sizeof wide},
     {160, 150, 145, 165, 170, 180},
     {130, 100, 85, 145, 160, 190}},
    {"as far as it fits",
     {.operation = VKHIST_MATCH, .channels = 3, .width = 2, .coefficients = {0, 1, 0}},
     {.target = wide, .target_size = sizeof wide},
     {160, 150, 100, 220, 170, 160},
     {120, 100, 0, 255, 160, 141}},
    {"a colour that darkens keeps its chroma",
     {.operation = VKHIST_EQUALIZE, .channels = 3, .width = 3, .luma = VKHIST_BT601},
     {0},
     {100, 100, 100, 255, 255, 255, 151, 121, 131},
     {0, 0, 0, 255, 255, 255, 148, 118, 128}},
    {"one that brightens gains some",
     {.operation = VKHIST_EQUALIZE, .channels = 3, .width = 3, .coefficients = {0, 1, 0}},
     {0},
     {0, 0, 0, 85, 85, 85, 26, 16, 12},
     {0, 0, 0, 255, 255, 255, 173, 128, 110}},
};

static void small_pictures_become_what_the_header_says(void **state)
{
    for (size_t i = 0; i < COUNT_OF(small_pictures); i++) {
        trying("%s", small_pictures[i].name);
        const vkhist_desc *desc = &small_pictures[i].desc;
        const struct job job = job_of(*desc, small_pictures[i].correction, small_pictures[i].pixels,
                                      (size_t)desc->width * (desc->channels ? desc->channels : 1));
        expect_on_every_path(*state, &job, small_pictures[i].expected);
    }
}

static uint64_t *ramp(size_t values)
{
    uint64_t *target = allocate(values * sizeof *target);
    for (size_t i = 0; i < values; i++)
        target[i] = i % 3 * (i / 4);
    return target;
}

static const vkhist_desc descs[] = {
    {.operation = VKHIST_EQUALIZE, .width = 301, .height = 41, .images = 2},
    {.operation = VKHIST_EQUALIZE,
     .type = VKHIST_U16,
     .channels = 3,
     .width = 33,
     .height = 18,
     .pitch = 203,
     .region = {1, 2, 31, 15}},
    {.operation = VKHIST_LEVELS,
     .channels = 3,
     .width = 67,
     .height = 9,
     .flags = VKHIST_BGR | VKHIST_MASKED},
    {.operation = VKHIST_MATCH, .type = VKHIST_U16, .width = 67, .height = 9, .images = 2},
    {.operation = VKHIST_THRESHOLD,
     .channels = 4,
     .width = 40,
     .height = 9,
     .images = 2,
     .selected = 1,
     .select = {VKHIST_MAX_RGB}},
    {.operation = VKHIST_MATCH, .channels = 3, .width = 67, .height = 9, .images = 3},
    {.operation = VKHIST_LEVELS, .channels = 3, .width = 67, .height = 9, .images = 2},
    {.operation = VKHIST_CLAHE,
     .channels = 2,
     .width = 99,
     .height = 70,
     .images = 2,
     .tile_columns = 2,
     .tile_rows = 3,
     .region = {2, 1, 95, 67},
     .flags = VKHIST_MASKED | VKHIST_SKIP_TRANSPARENT},
    {.operation = VKHIST_CLAHE, .width = 160, .height = 96},
    {.operation = VKHIST_CLAHE, .width = 160, .height = 97, .tile_columns = 1, .tile_rows = 3, .images = 2},
    {.operation = VKHIST_CLAHE, .width = 3, .height = 1},
    {.operation = VKHIST_CLAHE,
     .channels = 4,
     .width = 90,
     .height = 70,
     .region = {7, 3, 75, 61},
     .tile_columns = 4},
    {.operation = VKHIST_CLAHE,
     .type = VKHIST_U16,
     .channels = 4,
     .width = 45,
     .height = 31,
     .tile_columns = 2,
     .tile_rows = 2},
};

static void the_device_gives_the_pixels_of_the_cpu(void **state)
{
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        const size_t values = descs[i].type == VKHIST_U8 ? 256 : 65536;
        uint64_t *target = ramp(values);
        struct job job = job_of(descs[i],
                                (vkhist_correction){.shadows = 0.02,
                                                    .highlights = 0.3,
                                                    .clip = 3.5,
                                                    .target = target,
                                                    .target_size = values * sizeof *target},
                                NULL, 0);
        job.size = (size_t)info_of(((struct harness *)*state)->context, &job.desc).samples_size;
        uint8_t *samples = dull_noise(i, job.size);
        uint8_t *mask = dull_noise(i + 100, job.size);
        for (size_t k = 0; k < job.size; k++)
            mask[k] %= 2;
        job.samples = samples;
        job.mask = descs[i].flags & VKHIST_MASKED ? mask : NULL;
        trying("description %zu", i);
        uint8_t *expected = corrected_on_cpu(&job);
        assert_memory_not_equal(expected, samples, job.size);
        expect_on_every_path(*state, &job, expected);
        free(expected);
        free(mask);
        free(samples);
        free(target);
    }
}

static void an_image_is_corrected_into_an_image(void **state)
{
    const struct harness *harness = *state;
    enum {
        WIDTH = 70,
        HEIGHT = 45
    };
    static const struct {
        VkFormat input, output;
        vkhist_desc desc;
    } cases[] = {
        {VK_FORMAT_R8G8B8A8_SRGB,
         VK_FORMAT_R8G8B8A8_UNORM,
         {.operation = VKHIST_CLAHE, .channels = 4, .region = {3, 5, 61, 38}}},
        {VK_FORMAT_R16_UNORM,
         VK_FORMAT_R16_UNORM,
         {.operation = VKHIST_CLAHE, .type = VKHIST_U16, .channels = 1, .bits = 15}},
        {VK_FORMAT_R8_UNORM, VK_FORMAT_R8_UNORM, {.operation = VKHIST_EQUALIZE, .channels = 1, .images = 2}},
        {VK_FORMAT_R16_UNORM,
         VK_FORMAT_R16_UNORM,
         {.operation = VKHIST_THRESHOLD, .type = VKHIST_U16, .channels = 1}},
        {VK_FORMAT_R16G16B16A16_UNORM,
         VK_FORMAT_R16G16B16A16_UNORM,
         {.operation = VKHIST_LEVELS, .type = VKHIST_U16, .channels = 4, .images = 2}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_desc desc = cases[i].desc;
        struct harness_image form = {.format = cases[i].input,
                                     .width = WIDTH,
                                     .height = HEIGHT,
                                     .layers = (uint32_t)desc.images,
                                     .level = 1,
                                     .texel_size = desc.channels * vkhist_type_size(desc.type)};
        const size_t size = (size_t)WIDTH * HEIGHT * form.texel_size * (form.layers ? form.layers : 1);
        uint8_t *samples = dull_noise(i, size);
        desc.width = WIDTH;
        desc.height = HEIGHT;
        struct job job = job_of(desc, (vkhist_correction){.shadows = 0.1}, samples, size);
        uint8_t *expected = corrected_on_cpu(&job);
        struct harness_image input = image_with(harness, form, samples);
        form = (struct harness_image){cases[i].output,  WIDTH, HEIGHT, form.texel_size, .layers = form.layers,
                                      .is_output = true};
        struct harness_image output = image_with(harness, form, memset(samples, UNTOUCHED, size));
        job.desc.format = cases[i].input;
        job.desc.level = 1;
        job.desc.type = job.desc.channels = 0;
        struct bound bound =
            record_correction(harness, &job.desc, job.correction,
                              *VKHIST_BUFFERS(.image = input.view, .output_image = output.view));
        assert_true(harness_image_read(harness, &output, samples));
        trying("image %zu", i);
        expect_bytes(samples, expected, size, "the image");
        unbind(harness, &bound);
        harness_image_destroy(harness, &output);
        harness_image_destroy(harness, &input);
        free(expected);
        free(samples);
    }
}

static void with_no_output_a_recording_leaves_the_table(void **state)
{
    const struct harness *harness = *state;
    struct harness_buffer input = buffer_with(harness, (const uint8_t[]){100, 151}, 2);
    struct bound bound =
        record_correction(harness, VKHIST_DESC(.operation = VKHIST_LEVELS, .width = 2),
                          *VKHIST_CORRECTION(.clip = 0), *VKHIST_BUFFERS(.samples = harness_whole(&input)));
    const uint32_t *table = results_at(&bound, bound.info.tables_offset);
    for (uint32_t value = 0; value < 256; value++)
        assert_int_equal(table[value], value < 100 ? 0 : value > 151 ? 255 : 5 * (value - 100));
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &input);
}

static void a_picture_past_the_buffer_range_is_corrected_in_place(void **state)
{
    (void)state;
    const size_t size = sizeof(uint8_t[200][300][3]);
    uint8_t *samples = dull_noise(1, size);
    const struct job job = job_of((vkhist_desc){.operation = VKHIST_CLAHE,
                                                .channels = 3,
                                                .width = 300,
                                                .height = 200,
                                                .tile_columns = 2,
                                                .tile_rows = 2},
                                  (vkhist_correction){0}, samples, size);
    uint8_t *expected = corrected_on_cpu(&job);
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_buffer_range = 65536));
    vkhist_plan *plan = NULL;
    expect_error(vkhist_plan_create(context, &job.desc, &plan), VKHIST_UNSUPPORTED,
                 "within one buffer range");
    expect_ok(vkhist_correct(context, &job.desc, VKHIST_ARRAYS(.samples = samples, .samples_size = size),
                             NULL, samples, size));
    expect_bytes(samples, expected, size, "in place");
    vkhist_destroy(context);
    free(expected);
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_pictures_become_what_the_header_says),
        cmocka_unit_test(the_device_gives_the_pixels_of_the_cpu),
        cmocka_unit_test(an_image_is_corrected_into_an_image),
        cmocka_unit_test(with_no_output_a_recording_leaves_the_table),
        cmocka_unit_test(a_picture_past_the_buffer_range_is_corrected_in_place),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
