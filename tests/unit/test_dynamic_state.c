/* A binding holds no size, region or pitch that a recording cannot replace. One that was made for a large
 * input must give, for a smaller geometry, what the CPU gives for that. */
#include "desc/check.h"
#include "desc/settings.h"
#include "record/record.h"
#include "support/bound.h"
#include "support/random.h"

#include <stdlib.h>

enum {
    WIDTH = 301,
    HEIGHT = 170,
    PITCH = 4 * WIDTH,
    SIZE = PITCH * HEIGHT,
};

/* Each but the last is also a region of an image of WIDTH by HEIGHT. */
static const struct {
    uint64_t width, height;
    vkhist_rect region;
} shapes[] = {
    {WIDTH, HEIGHT, {0}},
    {WIDTH, HEIGHT, {17, 5, 203, 99}},
    {WIDTH, HEIGHT, {290, 160, 11, 10}},
    {123, 77, {1, 2, 100, 61}},
};

static vkhist_desc with_shape(vkhist_desc desc, size_t shape)
{
    desc.width = shapes[shape].width;
    desc.height = shapes[shape].height;
    desc.region = shapes[shape].region;
    return desc;
}

static void record_as(const struct harness *harness, const struct bound *bound, const vkhist_desc *desc)
{
    struct problem problem;
    struct geometry geometry;
    struct dynamic_state state = {.geometry = &geometry};
    expect_ok(vkhist_desc_check(desc, &problem, &geometry));
    expect_ok(vkhist_correction_check(&(vkhist_correction){0}, &problem, &geometry, &state.correction));
    assert_true(harness_begin(harness));
    vkhist_record_steps(bound->binding, harness->cmd, state);
    assert_true(harness_run(harness));
}

static void a_histogram_follows_the_geometry_of_each_recording(void **state)
{
    const struct harness *harness = *state;
    static const struct {
        const char *name;
        vkhist_desc desc;
        bool is_image;
    } cases[] = {
        {"vectors", {.channels = 4}, false},
        {"a partition", {.channels = 4, .strategy = VKHIST_STRATEGY_PARTITION}, false},
        {"masked tiles",
         {.channels = 4, .flags = VKHIST_MASKED | VKHIST_STATS, .tile_columns = 3, .tile_rows = 2},
         false},
        {"an image's tiles", {.channels = 4, .tile_columns = 3, .tile_rows = 2}, true},
    };
    struct random random = seeded(1);
    uint8_t *bytes = random_bytes(&random, SIZE);
    struct harness_buffer buffer = buffer_with(harness, bytes, SIZE);
    struct harness_image image = image_with(
        harness, (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, WIDTH, HEIGHT, .texel_size = 4}, bytes);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bool is_masked = cases[i].desc.flags & VKHIST_MASKED;
        vkhist_desc desc = with_shape(cases[i].desc, 0);
        vkhist_buffers buffers = {.samples = harness_whole(&buffer),
                                  .mask = is_masked ? harness_whole(&buffer) : (VkDescriptorBufferInfo){0}};
        if (cases[i].is_image) {
            desc.format = image.format;
            desc.channels = 0;
            buffers = (vkhist_buffers){.image = image.view};
        }
        struct bound bound = bind_to(harness, harness->context, &desc, buffers);
        for (size_t shape = 0; shape < COUNT_OF(shapes) - cases[i].is_image; shape++) {
            trying("%s in shape %zu", cases[i].name, shape);
            desc = with_shape(desc, shape);
            record_as(harness, &bound, &desc);
            struct results got = new_results(harness->context, &desc, (struct inputs){0});
            read_recorded(results_at(&bound, 0), &desc, &got);
            const vkhist_desc on_host = with_shape(cases[i].desc, shape);
            struct results expected =
                cpu_results(&on_host, (struct inputs){bytes, is_masked ? bytes : NULL, NULL});
            expect_results(got, &expected, cases[i].name);
            free_results(&expected);
        }
        unbind(harness, &bound);
    }
    harness_image_destroy(harness, &image);
    harness_buffer_destroy(harness, &buffer);
    free(bytes);
}

static void so_do_mirrored_tiles_and_the_pixels_that_they_correct(void **state)
{
    const struct harness *harness = *state;
    struct random random = seeded(2);
    uint8_t *bytes = random_bytes(&random, SIZE);
    uint8_t *expected = allocate(SIZE);
    struct harness_buffer samples = buffer_with(harness, bytes, SIZE);
    struct harness_buffer output = buffer_with(harness, NULL, SIZE);
    vkhist_context *cpu = open_cpu();
    vkhist_desc desc = with_shape((vkhist_desc){.channels = 4, .operation = VKHIST_CLAHE}, 0);
    struct bound bound =
        bind_to(harness, harness->context, &desc,
                (vkhist_buffers){.samples = harness_whole(&samples), .output = harness_whole(&output)});
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        desc = with_shape(desc, shape);
        memset(output.mapped, 0, SIZE);
        memset(expected, 0, SIZE);
        record_as(harness, &bound, &desc);
        expect_ok(vkhist_correct(cpu, &desc, VKHIST_ARRAYS(.samples = bytes, .samples_size = SIZE), NULL,
                                 expected, SIZE));
        assert_memory_equal(output.mapped, expected, SIZE);
    }
    unbind(harness, &bound);
    vkhist_destroy(cpu);
    harness_buffer_destroy(harness, &output);
    harness_buffer_destroy(harness, &samples);
    free(expected);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_histogram_follows_the_geometry_of_each_recording),
        cmocka_unit_test(so_do_mirrored_tiles_and_the_pixels_that_they_correct),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
