/* Which texels of an image are counted, and with what weights. The reference counts the same ones from an
 * array. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 75
#define HEIGHT 53
#define LAYERS 3
#define LEVEL 2
#define MASK_WIDTH 7
#define MASK_HEIGHT 120

struct scene {
    uint8_t *texels, *mask_texels, *mask;
    struct harness_image flat, layered, weights;
    struct harness_buffer mask_buffer;
};

static struct scene open_scene(const struct harness *harness)
{
    struct random random = seeded(1);
    struct scene scene = {.texels = random_bytes(&random, sizeof(uint8_t[LAYERS][HEIGHT][WIDTH][4])),
                          .mask_texels = random_bytes(&random, sizeof(uint8_t[MASK_HEIGHT][MASK_WIDTH])),
                          .mask = allocate(sizeof(uint8_t[HEIGHT][WIDTH]))};
    for (size_t i = 0; i < sizeof(uint8_t[HEIGHT][WIDTH]); i++) {
        scene.mask[i] = (uint8_t)next_below(&random, 3);
        scene.texels[4 * i + 3] = (uint8_t)next_below(&random, 3);
    }
    struct harness_image form = {
        .format = VK_FORMAT_R8G8B8A8_SRGB, .width = WIDTH, .height = HEIGHT, .texel_size = 4, .level = LEVEL};
    scene.flat = image_with(harness, form, scene.texels);
    form.layers = LAYERS;
    scene.layered = image_with(harness, form, scene.texels);
    scene.weights = image_with(
        harness,
        (struct harness_image){
            .format = VK_FORMAT_R8_UNORM, .width = MASK_WIDTH, .height = MASK_HEIGHT, .texel_size = 1},
        scene.mask_texels);
    scene.mask_buffer = buffer_with(harness, scene.mask, sizeof(uint8_t[HEIGHT][WIDTH]));
    return scene;
}

static void close_scene(const struct harness *harness, struct scene *scene)
{
    harness_image_destroy(harness, &scene->flat);
    harness_image_destroy(harness, &scene->layered);
    harness_image_destroy(harness, &scene->weights);
    harness_buffer_destroy(harness, &scene->mask_buffer);
    free(scene->texels);
    free(scene->mask_texels);
    free(scene->mask);
}

static struct results reference(const struct scene *scene, vkhist_desc desc)
{
    static uint8_t pixels[LAYERS * HEIGHT * WIDTH][4], mask[HEIGHT * WIDTH * LAYERS],
        weights[LAYERS * HEIGHT * WIDTH];
    const vkhist_rect region = desc.region.width ? desc.region : (vkhist_rect){0, 0, WIDTH, HEIGHT};
    const uint32_t step = desc.step ? desc.step : 1;
    size_t count = 0;
    for (size_t layer = desc.first_layer; layer < desc.first_layer + (desc.images ? desc.images : 1);
         layer++) {
        for (size_t y = region.y; y < region.y + region.height; y += step) {
            for (size_t x = region.x; x < region.x + region.width; x += step, count++) {
                memcpy(pixels[count], scene->texels + 4 * ((layer * HEIGHT + y) * WIDTH + x), 4);
                mask[count] = scene->mask[y * WIDTH + x];
                weights[count] = scene->mask_texels[(2 * y + 1) * MASK_HEIGHT / 2 / HEIGHT * MASK_WIDTH +
                                                    (2 * x + 1) * MASK_WIDTH / 2 / WIDTH];
            }
        }
    }
    desc.width = (region.width + step - 1) / step;
    desc.height = (region.height + step - 1) / step;
    desc.channels = 4;
    desc.region = (vkhist_rect){0};
    desc.format = desc.level = desc.first_layer = desc.step = 0;
    desc.flags = (desc.flags & ~VKHIST_ARRAY_VIEW) | VKHIST_SRGB;
    return cpu_results(&desc, (struct inputs){pixels, desc.flags & VKHIST_MASKED ? mask : NULL,
                                              desc.weights ? weights : NULL});
}

#define LUMA .selected = 1, .select = {VKHIST_LUMA}

static const struct {
    const char *name;
    vkhist_desc desc;
} views[] = {
    {"a mip level", {LUMA}},
    {"a rectangle", {LUMA, .region = {5, 9, 41, 30}}},
    {"one texel", {LUMA, .region = {74, 52, 1, 1}}},
    {"a step", {LUMA, .region = {1, 2, 73, 50}, .step = 4}},
    {"a step past the image", {LUMA, .step = 1000}},
    {"the first layer of an array", {LUMA, .flags = VKHIST_ARRAY_VIEW}},
    {"later layers", {LUMA, .first_layer = 1, .images = 2}},
    {"tiles of layers, with a step", {LUMA, .images = 3, .tile_columns = 5, .tile_rows = 2, .step = 2}},
    {"a waveform", {LUMA, .tile_columns = WIDTH}},
    {"a vectorscope", {.selected = 2, .select = {VKHIST_CR, VKHIST_CB}, .flags = VKHIST_JOINT}},
    {"RGB and luma, where there is alpha",
     {.selected = 4, .select = {0, 1, 2, VKHIST_LUMA}, .flags = VKHIST_SKIP_TRANSPARENT}},
    {"a mask", {LUMA, .flags = VKHIST_MASKED, .region = {3, 1, 70, 50}}},
    {"a metering mask", {LUMA, .weights = VKHIST_WEIGHTS_U8, .region = {3, 1, 70, 50}, .step = 3}},
    {"that by global atomics", {LUMA, .weights = VKHIST_WEIGHTS_U8, .strategy = VKHIST_STRATEGY_GLOBAL}},
    {"global atomics", {LUMA, .strategy = VKHIST_STRATEGY_GLOBAL}},
    {"luminance in stops", {LUMA, .flags = VKHIST_LINEAR | VKHIST_STOPS, .lo = -7, .hi = -1}},
    {"statistics and an automatic range",
     {.selected = 2, .select = {VKHIST_MAX_RGB, 1}, .flags = VKHIST_STATS | VKHIST_AUTO_RANGE, .step = 2}},
};

static void expect_views(const struct harness *harness, vkhist_context *context, size_t count)
{
    struct scene scene = open_scene(harness);
    for (size_t i = 0; i < count; i++) {
        trying("%s", views[i].name);
        vkhist_desc desc = views[i].desc;
        desc.format = scene.flat.format;
        desc.width = WIDTH;
        desc.height = HEIGHT;
        desc.level = LEVEL;
        const bool layered = desc.images || desc.flags & VKHIST_ARRAY_VIEW;
        vkhist_buffers buffers =
            *VKHIST_BUFFERS(.image = layered ? scene.layered.view : scene.flat.view,
                            .weights_image = desc.weights ? scene.weights.view : VK_NULL_HANDLE);
        if (desc.flags & VKHIST_MASKED)
            buffers.mask = harness_whole(&scene.mask_buffer);
        struct results expected = reference(&scene, desc);
        expect_results(results_bound(harness, context, &desc, buffers), &expected, views[i].name);
        free_results(&expected);
    }
    close_scene(harness, &scene);
}

static void each_view_counts_its_own_texels(void **state)
{
    const struct harness *harness = *state;
    expect_views(harness, harness->context, COUNT_OF(views));
}

static void the_smallest_device_counts_the_same(void **state)
{
    vkhist_context *context = import_smallest(*state);
    expect_views(*state, context, 10);
    vkhist_destroy(context);
}

/* Such an image is otherwise gathered, which knows neither. */
static void an_image_of_one_channel_has_steps_and_levels_too(void **state)
{
    const struct harness *harness = *state;
    struct random random = seeded(3);
    uint8_t *texels = random_bytes(&random, sizeof(uint8_t[HEIGHT][WIDTH]));
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t step = 1 + i % 2, level = i / 2;
        trying("a step of %u in level %u", step, level);
        uint8_t stepped[HEIGHT * WIDTH];
        size_t count = 0;
        for (size_t at = 0; at < sizeof stepped; at++) {
            if (at % WIDTH % step == 0 && at / WIDTH % step == 0)
                stepped[count++] = texels[at];
        }
        struct results expected =
            cpu_results(VKHIST_DESC(.width = count), (struct inputs){.samples = stepped});
        const struct harness_image form = {
            .format = VK_FORMAT_R8_UNORM, .width = WIDTH, .height = HEIGHT, .texel_size = 1, .level = level};
        struct harness_image image = image_with(harness, form, texels);
        const vkhist_desc desc = *VKHIST_DESC(.format = form.format, .width = WIDTH, .height = HEIGHT,
                                              .step = step, .level = level);
        expect_results(results_bound(harness, harness->context, &desc, *VKHIST_BUFFERS(.image = image.view)),
                       &expected, "an image");
        free_results(&expected);
        harness_image_destroy(harness, &image);
    }
    free(texels);
}

/* Such sizes need more than a product with a reciprocal. */
static void a_large_metering_mask_gives_each_texel_its_own_weight(void **state)
{
    const struct harness *harness = *state;
    enum {
        ACROSS = 4093,
        MASK_ACROSS = 4001
    };
    struct random random = seeded(4);
    uint8_t *texels = random_bytes(&random, sizeof(uint8_t[2][ACROSS]));
    uint8_t *mask_texels = random_bytes(&random, MASK_ACROSS);
    uint8_t weights[2][ACROSS];
    for (size_t x = 0; x < ACROSS; x++)
        weights[0][x] = weights[1][x] = mask_texels[(2 * x + 1) * MASK_ACROSS / 2 / ACROSS];
    vkhist_desc desc = *VKHIST_DESC(.width = ACROSS, .height = 2, .weights = VKHIST_WEIGHTS_U8);
    struct results expected = cpu_results(&desc, (struct inputs){texels, NULL, weights});
    desc.format = VK_FORMAT_R8_UNORM;
    struct harness_image image =
        image_with(harness, (struct harness_image){VK_FORMAT_R8_UNORM, ACROSS, 2, .texel_size = 1}, texels);
    struct harness_image mask = image_with(
        harness, (struct harness_image){VK_FORMAT_R8_UNORM, MASK_ACROSS, 1, .texel_size = 1}, mask_texels);
    expect_results(results_bound(harness, harness->context, &desc,
                                 *VKHIST_BUFFERS(.image = image.view, .weights_image = mask.view)),
                   &expected, "an image");
    harness_image_destroy(harness, &mask);
    harness_image_destroy(harness, &image);
    free_results(&expected);
    free(mask_texels);
    free(texels);
}

static void a_mask_past_the_buffer_range_is_read_in_pieces(void **state)
{
    const struct harness *harness = *state;
    enum {
        SIDE = 150
    };
    struct random random = seeded(2);
    uint8_t *texels = random_bytes(&random, sizeof(uint8_t[SIDE][SIDE]));
    uint8_t mask[SIDE * SIDE];
    for (size_t i = 0; i < sizeof mask; i++)
        mask[i] = texels[i * 7 % sizeof mask] & 1;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.max_buffer_range = 4096), &context));
    struct harness_image image = image_with(
        harness,
        (struct harness_image){.format = VK_FORMAT_R8_UNORM, .width = SIDE, .height = SIDE, .texel_size = 1},
        texels);
    struct harness_buffer buffer = buffer_with(harness, mask, sizeof mask);
    vkhist_desc desc =
        *VKHIST_DESC(.width = SIDE, .height = SIDE, .flags = VKHIST_MASKED, .region = {2, 3, 140, 145});
    struct results expected = cpu_results(&desc, (struct inputs){.samples = texels, .mask = mask});
    desc.format = image.format;
    expect_results(results_bound(harness, context, &desc,
                                 *VKHIST_BUFFERS(.image = image.view, .mask = harness_whole(&buffer))),
                   &expected, "pieces");
    free_results(&expected);
    harness_buffer_destroy(harness, &buffer);
    harness_image_destroy(harness, &image);
    vkhist_destroy(context);
    free(texels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_counts_its_own_texels),
        cmocka_unit_test(the_smallest_device_counts_the_same),
        cmocka_unit_test(an_image_of_one_channel_has_steps_and_levels_too),
        cmocka_unit_test(a_large_metering_mask_gives_each_texel_its_own_weight),
        cmocka_unit_test(a_mask_past_the_buffer_range_is_read_in_pieces),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
