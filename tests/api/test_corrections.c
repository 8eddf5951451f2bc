/* Equalize, levels, match, CLAHE and threshold. tests/tool/test_opencv.py holds them against OpenCV's. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define UNTOUCHED 0x5a

struct job {
    vkhist_desc desc;
    vkhist_correction correction;
    const void *samples;
    const uint8_t *mask;
    size_t size;
};

static uint8_t *blocking(vkhist_context *context, const struct job *job)
{
    uint8_t *output = memset(allocate(job->size), UNTOUCHED, job->size);
    expect_ok(vkhist_correct(context, &job->desc,
                             VKHIST_ARRAYS(.samples = job->samples, .samples_size = job->size,
                                           .mask = job->mask, .mask_size = job->size),
                             &job->correction, output, job->size));
    return output;
}

static uint8_t *on_cpu(const struct job *job)
{
    vkhist_context *cpu = open_cpu();
    uint8_t *output = blocking(cpu, job);
    vkhist_destroy(cpu);
    return output;
}

static void expect_bytes(const uint8_t *got, const uint8_t *expected, size_t size, const char *how)
{
    for (size_t i = 0; i < size; i++) {
        if (got[i] != expected[i])
            fail_with("%s: byte %zu is %d, not %d", how, i, got[i], expected[i]);
    }
}

static struct bound record(const struct harness *harness, const vkhist_desc *desc,
                           vkhist_correction correction, vkhist_buffers buffers)
{
    const size_t values = correction.target_size / sizeof *correction.target;
    struct harness_buffer target = buffer_with(harness, NULL, 4 * values + 4);
    for (size_t i = 0; i < values; i++)
        ((uint32_t *)target.mapped)[i + 1] = (uint32_t)correction.target[i];
    if (desc->operation == VKHIST_MATCH)
        buffers.target = (VkDescriptorBufferInfo){target.handle, 4, 4 * values};
    correction.target = NULL;
    struct bound bound = bind_to(harness, harness->context, desc, buffers);
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_correction(bound.binding, harness->cmd, &correction));
    assert_true(harness_run(harness));
    harness_buffer_destroy(harness, &target);
    return bound;
}

/* The recorded call gets its input and its output at odd offsets. */
static void expect_on_every_path(const struct harness *harness, const struct job *job,
                                 const uint8_t *expected)
{
    uint8_t *outputs[] = {on_cpu(job), blocking(harness->context, job)};
    expect_bytes(outputs[0], expected, job->size, "the CPU");
    expect_bytes(outputs[1], expected, job->size, "the blocking call");
    free(outputs[0]);
    free(outputs[1]);

    struct harness_buffer input = buffer_with(harness, NULL, job->size + 1);
    struct harness_buffer output = buffer_with(harness, NULL, job->size + 3);
    struct harness_buffer mask = buffer_with(harness, job->mask, job->size);
    memcpy((char *)input.mapped + 1, job->samples, job->size);
    struct bound bound =
        record(harness, &job->desc, job->correction,
               *VKHIST_BUFFERS(.samples = {input.handle, 1, input.size - 1},
                               .output = {output.handle, 3, output.size - 3},
                               .mask = job->mask ? harness_whole(&mask) : (VkDescriptorBufferInfo){0}));
    const uint8_t *bytes = output.mapped;
    expect_bytes(bytes + 3, expected, job->size, "the recording");
    assert_true(bytes[2] == UNTOUCHED && bytes[job->size + 3] == UNTOUCHED);
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &mask);
    harness_buffer_destroy(harness, &output);
    harness_buffer_destroy(harness, &input);
}

static struct job job_of(vkhist_desc desc, vkhist_correction correction, const void *samples, size_t size)
{
    return (struct job){desc, correction, samples, NULL, size};
}

static void small_pictures_become_what_the_header_says(void **state)
{
    static const uint64_t target[256] = {[20] = 1, [30] = 2, [250] = 1};
    static const uint64_t nothing[256];
    static const struct {
        const char *name;
        vkhist_desc desc;
        vkhist_correction correction;
        uint8_t pixels[10], expected[10];
    } cases[] = {
        {"equalize",
         {.operation = VKHIST_EQUALIZE, .width = 5},
         {0},
         {7, 9, 8, 200, 7},
         {0, 170, 85, 255, 0}},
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
         {.target = target, .target_size = sizeof target},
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
        {"a colour that darkens keeps its chroma",
         {.operation = VKHIST_LEVELS, .channels = 3, .width = 3, .luma = VKHIST_BT601},
         {0},
         {100, 100, 100, 255, 255, 255, 151, 121, 131},
         {0, 0, 0, 255, 255, 255, 71, 41, 51}},
        {"one that brightens gains some",
         {.operation = VKHIST_LEVELS, .channels = 3, .width = 3, .coefficients = {0, 1, 0}},
         {0},
         {0, 0, 0, 85, 85, 85, 26, 16, 12},
         {0, 0, 0, 255, 255, 255, 68, 48, 40}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("%s", cases[i].name);
        const vkhist_desc *desc = &cases[i].desc;
        const struct job job = job_of(*desc, cases[i].correction, cases[i].pixels,
                                      (size_t)desc->width * (desc->channels ? desc->channels : 1));
        expect_on_every_path(*state, &job, cases[i].expected);
    }
}

/* Uneven, so that every correction has something to do. */
static uint8_t *dull_noise(uint64_t seed, size_t size)
{
    struct random random = seeded(seed);
    uint8_t *bytes = allocate(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(next_below(&random, 50) ? 20 + next_below(&random, 40) + i / 97 % 120
                                                     : next_below(&random, 256));
    return bytes;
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
        uint8_t *expected = on_cpu(&job);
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
        uint8_t *expected = on_cpu(&job);
        struct harness_image input = image_with(harness, form, samples);
        form = (struct harness_image){cases[i].output,  WIDTH, HEIGHT, form.texel_size, .layers = form.layers,
                                      .is_output = true};
        struct harness_image output = image_with(harness, form, memset(samples, UNTOUCHED, size));
        job.desc.format = cases[i].input;
        job.desc.level = 1;
        job.desc.type = job.desc.channels = 0;
        struct bound bound = record(harness, &job.desc, job.correction,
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
        record(harness, VKHIST_DESC(.operation = VKHIST_LEVELS, .width = 2), *VKHIST_CORRECTION(.clip = 0),
               *VKHIST_BUFFERS(.samples = harness_whole(&input)));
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
    uint8_t *expected = on_cpu(&job);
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
