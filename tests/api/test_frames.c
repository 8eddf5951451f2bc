/* vkhist_record_frame: views, sizes, regions and tiles that change with every recording. */
#include "support/corrected.h"
#include "support/random.h"
#include "support/spy/spy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 96
#define HEIGHT 72
#define SLOTS 3
#define GREY VK_FORMAT_R8_UNORM
#define LARGEST .width = WIDTH, .height = HEIGHT

static struct harness_image bytes_image(const struct harness *harness, VkFormat format, uint32_t width,
                                        uint32_t height, const uint8_t *texels)
{
    return image_with(harness, (struct harness_image){format, width, height, .texel_size = 1}, texels);
}

static void run_frame(const struct harness *harness, const struct bound *bound, const vkhist_frame *frame)
{
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_frame(bound->binding, harness->cmd, frame));
    assert_true(harness_run(harness));
}

static int32_t clamped(int64_t value, uint32_t most)
{
    return (int32_t)(value < 0 ? 0 : value > most ? most : value);
}

/* Counts the frame here, tile by tile. `mask` is as large as the binding's largest frame, or NULL. */
static void expect_frame(const struct bound *bound, const vkhist_frame *frame, const uint8_t *texels,
                         const uint8_t *mask, size_t step)
{
    const VkRect2D region =
        frame->region ? *frame->region : (VkRect2D){{0, 0}, {frame->width, frame->height}};
    const size_t left = (size_t)clamped(region.offset.x, frame->width);
    const size_t top = (size_t)clamped(region.offset.y, frame->height);
    const size_t width =
        ((size_t)clamped((int64_t)region.offset.x + region.extent.width, frame->width) - left + step - 1) /
        step;
    const size_t height =
        ((size_t)clamped((int64_t)region.offset.y + region.extent.height, frame->height) - top + step - 1) /
        step;
    const size_t columns = frame->tile_columns;
    const size_t rows = frame->tile_rows;
    for (size_t tile = 0; tile < columns * rows; tile++) {
        uint32_t expected[256] = {0};
        for (size_t y = tile / columns * height / rows; y < (tile / columns + 1) * height / rows; y++) {
            for (size_t x = tile % columns * width / columns; x < (tile % columns + 1) * width / columns; x++)
                expected[texels[(top + y * step) * frame->width + left + x * step]] +=
                    !mask || mask[(top + y * step) * WIDTH + left + x * step] != 0;
        }
        assert_memory_equal(results_at(bound, sizeof(uint32_t) * tile * bound->info.stride), expected,
                            sizeof expected);
    }
}

/* Inside the frame, over its edges, beside it, or empty. */
static VkRect2D random_region(struct random *random, const vkhist_frame *frame)
{
    VkRect2D region = {{(int32_t)next_below(random, frame->width + 20) - 15,
                        (int32_t)next_below(random, frame->height + 20) - 15},
                       {next_below(random, 2 * (uint64_t)frame->width + 15),
                        next_below(random, 2 * (uint64_t)frame->height + 15)}};
    if (next_below(random, 10) == 0)
        region.extent.width = next_below(random, 2) ? 0 : UINT32_MAX;
    return region;
}

static void any_frame_is_counted_with_nothing_new(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_desc descs[] = {
        {.format = GREY, LARGEST},
        {.format = GREY, LARGEST, .tile_columns = 9, .tile_rows = 7, .mask_format = VK_FORMAT_R8_UNORM},
        {.format = GREY, LARGEST, .tile_columns = 5, .tile_rows = 2, .flags = VKHIST_MASKED},
        {.format = GREY, LARGEST, .step = 2, .mask_format = VK_FORMAT_R8_UINT},
        /* A waveform's narrow tiles are counted in strips. */
        {.format = GREY, .width = 256, .height = HEIGHT, .tile_columns = 128},
    };
    vkhist_vulkan vulkan = spied_vulkan(harness);
    vulkan.allocator = &spied_callbacks;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    EACH_SEED (i, 0, COUNT_OF(descs)) {
        const vkhist_desc *desc = &descs[i];
        struct random random = seeded(i);
        uint8_t *texels = random_bytes(&random, (size_t)(desc->width * HEIGHT));
        uint8_t *mask = random_bytes(&random, (size_t)WIDTH * HEIGHT);
        for (size_t k = 0; k < (size_t)WIDTH * HEIGHT; k++)
            mask[k] %= 3;
        struct harness_image mask_image = desc->mask_format
                                              ? bytes_image(harness, desc->mask_format, WIDTH, HEIGHT, mask)
                                              : (struct harness_image){0};
        struct harness_buffer mask_buffer = buffer_with(harness, mask, (size_t)WIDTH * HEIGHT);
        struct bound bound = bind_to(
            harness, context, desc,
            *VKHIST_BUFFERS(.slots = SLOTS, .mask_image = mask_image.view,
                            .mask = desc->flags ? harness_whole(&mask_buffer) : (VkDescriptorBufferInfo){0}));
        const struct spied before = spied;
        for (uint32_t number = 0; number < 40; number++) {
            vkhist_frame frame = {.slot = number % SLOTS, .width = 1 + next_below(&random, desc->width)};
            frame.height = 1 + next_below(&random, HEIGHT);
            frame.tile_columns = 1 + next_below(&random, desc->tile_columns ? desc->tile_columns : 1);
            frame.tile_rows = 1 + next_below(&random, desc->tile_rows ? desc->tile_rows : 1);
            const VkRect2D region = random_region(&random, &frame);
            struct harness_image image = bytes_image(harness, GREY, frame.width, frame.height, texels);
            frame.image = image.view;
            frame.region = number % 3 ? &region : NULL;
            trying("description %d, frame %u", (int)i, number);
            run_frame(harness, &bound, &frame);
            expect_frame(&bound, &frame, texels, desc->mask_format || desc->flags ? mask : NULL,
                         desc->step ? desc->step : 1);
            harness_image_destroy(harness, &image);
        }
        assert_true(spied.dispatches > before.dispatches);
        assert_int_equal(spied.mallocs, before.mallocs);
        assert_int_equal(spied.allocations, before.allocations);
        assert_int_equal(spied.other_calls, before.other_calls);
        unbind(harness, &bound);
        harness_buffer_destroy(harness, &mask_buffer);
        harness_image_destroy(harness, &mask_image);
        free(mask);
        free(texels);
    }
    vkhist_destroy(context);
}

static void each_slot_and_the_binding_keep_their_own_view(void **state)
{
    const struct harness *harness = *state;
    struct harness_image images[SLOTS + 1];
    uint8_t texels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i <= SLOTS; i++)
        images[i] = bytes_image(harness, GREY, WIDTH, HEIGHT, memset(texels, (int)i, sizeof texels));
    struct bound bound = bind_to(harness, harness->context, VKHIST_DESC(.format = GREY, LARGEST),
                                 *VKHIST_BUFFERS(.slots = SLOTS + 1, .image = images[SLOTS].view));
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record(bound.binding, harness->cmd, 0));
    for (uint32_t slot = 0; slot <= SLOTS; slot++) {
        harness_barrier(harness);
        expect_ok(
            vkhist_record_frame(bound.binding, harness->cmd,
                                VKHIST_FRAME(.flags = VKHIST_ACCUMULATE, .slot = slot, .width = slot + 1,
                                             .image = slot < SLOTS ? images[slot].view : VK_NULL_HANDLE)));
    }
    assert_true(harness_run(harness));
    const uint32_t *counts = results_at(&bound, 0);
    for (uint32_t i = 0; i <= SLOTS; i++) {
        assert_int_equal(counts[i], (i + 1) * HEIGHT + (i == SLOTS ? WIDTH * HEIGHT : 0));
        harness_image_destroy(harness, &images[i]);
    }
    unbind(harness, &bound);
}

static void a_frame_is_corrected_as_a_plan_of_its_size_is(void **state)
{
    const struct harness *harness = *state;
    uint8_t *texels = dull_noise(1, (size_t)WIDTH * HEIGHT);
    uint8_t got[WIDTH * HEIGHT];
    struct bound bound =
        bind_to(harness, harness->context, VKHIST_DESC(.format = GREY, LARGEST, .operation = VKHIST_CLAHE),
                *VKHIST_BUFFERS(.slots = 1));
    for (uint32_t tiles = 1; tiles <= 8; tiles += 3) {
        const uint32_t width = WIDTH - 9 * tiles;
        const struct job job = job_of((vkhist_desc){.width = width,
                                                    .height = 50,
                                                    .region = {3, 0, width - 3, 41},
                                                    .tile_columns = tiles,
                                                    .operation = VKHIST_CLAHE},
                                      (vkhist_correction){.clip = tiles}, texels, (size_t)width * 50);
        uint8_t *expected = corrected_on_cpu(&job);
        struct harness_image image = bytes_image(harness, GREY, width, 50, texels);
        struct harness_image output =
            image_with(harness, (struct harness_image){GREY, width, 50, 1, .is_output = true},
                       memset(got, UNTOUCHED, sizeof got));
        vkhist_frame frame = {.width = width,
                              .height = 50,
                              .region = &(VkRect2D){{3, -9}, {999, 50}},
                              .tile_columns = tiles,
                              .image = image.view,
                              .output_image = output.view,
                              .correction = &job.correction};
        run_frame(harness, &bound, &frame);
        /* With no output, or no pixels, the slot's earlier output is left alone. */
        frame.correction = VKHIST_CORRECTION(.clip = 99);
        frame.output_image = VK_NULL_HANDLE;
        run_frame(harness, &bound, &frame);
        frame.output_image = output.view;
        frame.region = &(VkRect2D){{0, 0}, {0, 0}};
        run_frame(harness, &bound, &frame);
        assert_true(harness_image_read(harness, &output, got));
        expect_bytes(got, expected, job.size, "the frame");
        harness_image_destroy(harness, &output);
        harness_image_destroy(harness, &image);
        free(expected);
    }
    unbind(harness, &bound);
    free(texels);
}

/* A dark disc in a bright frame, drawn into a part of the image. The rest is left over from other frames. */
static struct harness_image disc_in(const struct harness *harness, VkRect2D region)
{
    static float texels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            texels[y][x] = hypot((x - region.offset.x + 0.5) / region.extent.width - 0.5,
                                 (y - region.offset.y + 0.5) / region.extent.height - 0.5) < 0.3
                               ? 0.011F
                               : 90;
    }
    return image_with(harness, (struct harness_image){VK_FORMAT_R32_SFLOAT, WIDTH, HEIGHT, .texel_size = 4},
                      texels);
}

static void a_metering_mask_follows_the_region(void **state)
{
    const struct harness *harness = *state;
    uint8_t weights[8][8] = {{0}};
    weights[3][3] = weights[3][4] = weights[4][3] = weights[4][4] = 255;
    struct harness_image mask = bytes_image(harness, GREY, 8, 8, weights[0]);
    struct harness_buffer exposure = buffer_with(harness, &(vkhist_exposure){0}, sizeof(vkhist_exposure));
    const vkhist_exposure *result = exposure.mapped;
    struct bound bound = bind_to(
        harness, harness->context,
        VKHIST_DESC(.format = VK_FORMAT_R32_SFLOAT, LARGEST, .operation = VKHIST_EXPOSURE,
                    .weights = VKHIST_WEIGHTS_U8),
        *VKHIST_BUFFERS(.slots = 1, .weights_image = mask.view, .exposure = harness_whole(&exposure)));
    for (uint32_t percent = 100; percent >= 50; percent -= 10) {
        const VkRect2D region = {{(int32_t)(100 - percent) * 3 / 4, (int32_t)(100 - percent) / 3},
                                 {WIDTH * percent / 100, HEIGHT * percent / 100}};
        struct harness_image image = disc_in(harness, region);
        run_frame(harness, &bound, VKHIST_FRAME(.image = image.view, .region = &region));
        expect_near(result->adapted, -6.5625, 1e-3, "the disc's stops");
        harness_image_destroy(harness, &image);
    }
    /* A minimized window holds the exposure, and needs no view. */
    run_frame(harness, &bound, VKHIST_FRAME(.region = &(VkRect2D){{0, 0}, {0, 0}}));
    expect_near(result->adapted, -6.5625, 1e-3, "the stops that are held");
    assert_int_equal(result->frames, 6);
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &exposure);
    harness_image_destroy(harness, &mask);
}

static void a_meter_forgets_the_tiles_that_a_frame_lacks(void **state)
{
    const struct harness *harness = *state;
    const vkhist_desc *desc = VKHIST_DESC(.format = VK_FORMAT_R32_SFLOAT, LARGEST,
                                          .operation = VKHIST_EXPOSURE, .tile_columns = 6, .tile_rows = 6);
    struct harness_image image = disc_in(harness, (VkRect2D){{0, 0}, {WIDTH, HEIGHT}});
    struct harness_buffer exposure = buffer_with(harness, &(vkhist_exposure){0}, sizeof(vkhist_exposure));
    struct bound bound =
        bind_to(harness, harness->context, desc,
                *VKHIST_BUFFERS(.slots = 1, .image = image.view, .exposure = harness_whole(&exposure)));
    run_frame(harness, &bound, VKHIST_FRAME(.slot = 0));
    run_frame(harness, &bound,
              VKHIST_FRAME(.region = &(VkRect2D){{44, 32}, {8, 8}}, .tile_columns = 2, .tile_rows = 1));
    expect_near(((vkhist_exposure *)exposure.mapped)->metered, -6.5625, 1e-3, "the disc's stops");
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &exposure);
    harness_image_destroy(harness, &image);
}

static void a_wrong_frame_is_refused_by_name(void **state)
{
    const struct harness *harness = *state;
    struct harness_image image = bytes_image(harness, GREY, 1, 1, (uint8_t[]){0});
    struct bound bound =
        bind_to(harness, harness->context, VKHIST_DESC(.format = GREY, LARGEST), *VKHIST_BUFFERS(.slots = 2));
    const struct {
        vkhist_frame frame;
        const char *words;
    } mistakes[] = {
        {{.struct_size = 8}, "frame.struct_size"},
        {{.slot = 2}, "frame.slot is 2"},
        {{.width = WIDTH + 1}, "frame.width is 97"},
        {{.tile_rows = 2}, "frame.tile_rows is 2"},
        {{.slot = 1}, "frame.image is null"},
        {{.image = image.view, .mask_image = image.view}, "frame.mask_image is set"},
        {{.image = image.view, .chroma_images = {image.view}}, "frame.chroma_images[0] is set"},
        {{.image = image.view, .flags = VKHIST_RESET}, "frame.flags has VKHIST_RESET"},
        {{.image = image.view, .metering = VKHIST_METERING(.low = 0)}, "frame.metering is set"},
        {{.image = image.view, .correction = VKHIST_CORRECTION(.clip = 1)}, "frame.correction is set"},
    };
    assert_true(harness_begin(harness));
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_error(vkhist_record_frame(bound.binding, harness->cmd, &mistakes[i].frame), VKHIST_INVALID,
                     mistakes[i].words);
    expect_error(vkhist_record_frame(bound.binding, harness->cmd, NULL), VKHIST_INVALID, "frame is NULL");
    expect_error(vkhist_record(bound.binding, harness->cmd, 0), VKHIST_INVALID, "buffers.image is null");
    assert_true(harness_run(harness));
    const struct {
        vkhist_desc desc;
        uint32_t slots;
        const char *words;
    } bindings[] = {
        {{.format = GREY, LARGEST}, 65, "buffers.slots is 65"},
        {{.format = GREY, LARGEST, .region = {0, 0, 8, 8}}, 1, "no desc.region"},
        {{.format = GREY}, 1, "the largest size"},
        {{.mask_format = GREY}, 0, "needs desc.format"},
        {{.format = GREY, .mask_format = GREY, .flags = VKHIST_MASKED}, 0, "cannot go with VKHIST_MASKED"},
    };
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        expect_error(plan_and_bind(harness->context, &bindings[i].desc,
                                   VKHIST_BUFFERS(.slots = bindings[i].slots), &(vkhist_binding *){NULL}),
                     VKHIST_INVALID, bindings[i].words);
    unbind(harness, &bound);
    harness_image_destroy(harness, &image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_frame_is_counted_with_nothing_new),
        cmocka_unit_test(each_slot_and_the_binding_keep_their_own_view),
        cmocka_unit_test(a_frame_is_corrected_as_a_plan_of_its_size_is),
        cmocka_unit_test(a_metering_mask_follows_the_region),
        cmocka_unit_test(a_meter_forgets_the_tiles_that_a_frame_lacks),
        cmocka_unit_test(a_wrong_frame_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
