/* The kernels' ways with pictures, each with content that makes it take its rare turns. The CPU is the
 * reference. */
#include "support/bound.h"
#include "support/values.h"

#include <stdlib.h>
#include <string.h>

enum content {
    NOISE,
    DARK,     /* 10 bits, and one sample in 32 is noise */
    GRADIENT, /* neighbours are equal, and the picture has every value */
    FLAT,
};

struct picture {
    const char *name;
    vkhist_desc desc;
    enum content content;
    VkFormat format; /* of an image that is counted too */
};

static void *samples_of(const struct picture *picture, struct random *random, size_t size)
{
    const size_t sample_size = vkhist_type_size(picture->desc.type);
    unsigned char *samples = random_bytes(random, size);
    for (size_t i = 0; picture->content != NOISE && i < size / sample_size; i++) {
        const uint64_t dark = next_below(random, next_below(random, 32) == 0 ? 65536 : 1024);
        const uint64_t gradient = i * 65536 / (size / sample_size);
        store_bits(picture->desc.type, samples + i * sample_size,
                   picture->content == DARK       ? dark
                   : picture->content == GRADIENT ? gradient
                                                  : 0x3c5a);
    }
    return samples;
}

static void expect_as_image(const struct harness *harness, const struct picture *picture, const void *texels,
                            const struct results *expected)
{
    vkhist_desc desc = picture->desc;
    const uint32_t texel_size = vkhist_type_size(desc.type) * desc.channels;
    struct harness_image image =
        image_with(harness,
                   (struct harness_image){picture->format, (uint32_t)desc.width, (uint32_t)desc.height,
                                          texel_size, .layers = (uint32_t)desc.images},
                   texels);
    desc.format = picture->format;
    desc.type = 0;
    desc.channels = 0;
    expect_results(results_bound(harness, harness->context, &desc, *VKHIST_BUFFERS(.image = image.view)),
                   expected, "an image");
    harness_image_destroy(harness, &image);
}

/* At so many offsets of the samples, the mask and the weights. The results start out as a pattern. */
static void expect_pictures(const struct harness *harness, const struct picture *pictures, size_t count,
                            uint64_t offsets)
{
    EACH_SEED (i, 0, count) {
        struct random random = seeded(i);
        const vkhist_desc *desc = &pictures[i].desc;
        const vkhist_info info = info_of(harness->context, desc);
        /* Enough for any plane, and for the texels after a region. */
        const size_t size = (size_t)(info.samples_size + 4 * desc->width * desc->height);
        uint8_t *mask = random_bytes(&random, size);
        for (size_t at = 0; at < size; at++)
            mask[at] = at / 100 % 3 == 0 ? mask[at] & 0x81 : (uint8_t)(at / 100 % 3 - 1);
        void *samples =
            samples_of(&pictures[i], &random, pictures[i].format ? size : (size_t)info.samples_size);
        void *weights = random_bytes(&random, size);
        const struct inputs inputs = {samples, desc->flags & VKHIST_MASKED ? mask : NULL,
                                      desc->weights ? weights : NULL};
        struct results expected = cpu_results(desc, inputs);
        for (uint64_t offset = 0; offset < offsets; offset++) {
            trying("%s at offset %zu", pictures[i].name, (size_t)offset);
            expect_results(results_recorded(harness, harness->context, desc, inputs,
                                            (struct placement){.samples_offset = offset}),
                           &expected, "a buffer");
        }
        if (pictures[i].format)
            expect_as_image(harness, &pictures[i], samples, &expected);
        free_results(&expected);
        free(samples);
        free(mask);
        free(weights);
    }
}

#define EXPECT_PICTURES(pictures, offsets) expect_pictures(*state, pictures, COUNT_OF(pictures), offsets)
#define LUMA .selected = 1, .select = {VKHIST_LUMA}
#define ROWS .width = 277, .height = 9, .flags = VKHIST_MASKED

static void pixels_of_every_size_are_counted_wherever_their_rows_start(void **state)
{
    static const struct picture pictures[] = {
        {"1 byte", .desc = {ROWS, .weights = VKHIST_WEIGHTS_U8}},
        {"2 bytes", .desc = {ROWS, .channels = 2}},
        {"3 bytes", .desc = {ROWS, .channels = 3, .pitch = 848}},
        {"4 bytes",
         .desc = {ROWS, .channels = 4, .selected = 4, .select = {2, 1, VKHIST_CB, 3}, .tile_columns = 3}},
        {"6 bytes",
         .desc = {ROWS, .type = VKHIST_U16, .channels = 3, .bins = 64, .weights = VKHIST_WEIGHTS_U16}},
        {"8 bytes", .desc = {ROWS, .type = VKHIST_F16, .channels = 4, .hi = 1, .images = 2}},
        {"12 bytes",
         .desc = {ROWS, .type = VKHIST_S32, .channels = 3, .weights = VKHIST_WEIGHTS_U32, .bins = 9}},
        {"16 bytes", .desc = {ROWS, .type = VKHIST_F64, .channels = 2, .hi = 1, .mask_pitch = 280}},
        {"sorted weights", .desc = {.type = VKHIST_U32,
                                    .width = 1024,
                                    .height = 3,
                                    .weights = VKHIST_WEIGHTS_U32,
                                    .strategy = VKHIST_STRATEGY_PARTITION}},
    };
    EXPECT_PICTURES(pictures, 17);
}

#define PACKED .width = 400, .height = 250, .strategy = VKHIST_STRATEGY_PACKED

static void pages_and_packed_counters_share_deep_and_joint_histograms(void **state)
{
    static const struct picture pictures[] = {
        {"pages that run out", {PACKED, .type = VKHIST_U16, .channels = 1}, DARK, VK_FORMAT_R16_UNORM},
        {"no frequent key", {PACKED, .type = VKHIST_U16, .channels = 1}, NOISE, VK_FORMAT_R16_UNORM},
        {"frequent keys among neighbours", {PACKED, .type = VKHIST_U16}, .content = GRADIENT},
        {"one key", {PACKED, .type = VKHIST_U16}, .content = FLAT},
        {"pages with a mask",
         {PACKED, .type = VKHIST_U16, .channels = 2, .bins = 8192, .flags = VKHIST_MASKED},
         .content = DARK},
        {"a workgroup for each channel",
         {PACKED, .type = VKHIST_U16, .channels = 3, .bins = 32000, .lo = 5, .hi = 32005},
         .content = DARK},
        {"a cube",
         {PACKED, .type = VKHIST_U16, .channels = 3, .bins = 32, .hi = 4096, .flags = VKHIST_JOINT},
         .content = DARK},
    };
    EXPECT_PICTURES(pictures, 1);
}

#define TALL .width = 360, .height = 520

static void narrow_tiles_keep_their_own_counts(void **state)
{
    static const struct picture pictures[] = {
        {"a column each",
         {TALL, .channels = 4, LUMA, .tile_columns = 360},
         .format = VK_FORMAT_R8G8B8A8_UNORM},
        {"2 and 3 columns",
         {TALL, .channels = 4, LUMA, .tile_columns = 127},
         .format = VK_FORMAT_R8G8B8A8_UNORM},
        {"17 columns",
         {TALL, .channels = 4, LUMA, .tile_columns = 21, .region = {3, 1, 350, 515}},
         .content = NOISE},
        {"a parade",
         {TALL, .channels = 4, .selected = 3, .select = {0, 1, 2}, .tile_columns = 121, .bins = 50},
         .format = VK_FORMAT_R8G8B8A8_UNORM},
        {"a parade with a mask",
         {TALL, .channels = 3, .tile_columns = 59, .flags = VKHIST_MASKED | VKHIST_STATS},
         .content = NOISE},
        {"deep layers",
         {TALL, .type = VKHIST_U16, .channels = 1, .bins = 200, .tile_columns = 150, .images = 2},
         .format = VK_FORMAT_R16_UNORM},
    };
    EXPECT_PICTURES(pictures, 1);
}

/* Chunks then start and end inside strips and tiles. */
static void narrow_tiles_are_counted_in_chunks_shorter_than_a_row(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.chunk_size = 64), &context));
    const vkhist_desc desc = {.width = 100, .height = 512, .tile_columns = 18};
    struct random random = seeded(1);
    void *samples = random_bytes(&random, (size_t)(desc.width * desc.height));
    struct results expected = cpu_results(&desc, (struct inputs){.samples = samples});
    expect_results(results_of(context, &desc, (struct inputs){.samples = samples}), &expected, "chunks");
    free_results(&expected);
    free(samples);
    vkhist_destroy(context);
}

static void squares_of_texels_end_with_the_region(void **state)
{
    static const struct picture pictures[] = {
        {"odd sizes", {.channels = 1, .width = 67, .height = 45}, .format = VK_FORMAT_R8_UNORM},
        {"one row", {.channels = 1, .width = 67, .height = 1}, .format = VK_FORMAT_R8_UNORM},
        {"a region",
         {.channels = 1, .width = 67, .height = 45, .region = {3, 5, 60, 33}},
         .format = VK_FORMAT_R8_UNORM},
        {"tiles of layers",
         {.type = VKHIST_U16,
          .channels = 1,
          .bins = 99,
          .width = 67,
          .height = 45,
          .images = 2,
          .tile_columns = 4,
          .tile_rows = 3},
         .format = VK_FORMAT_R16_UNORM},
    };
    EXPECT_PICTURES(pictures, 1);
}

static void bins_may_fill_shared_memory_to_the_last_word(void **state)
{
    const uint32_t words = facts_of(((struct harness *)*state)->context).shared_size / 4;
#define FULL .width = 5000, .height = 1, .strategy = VKHIST_STRATEGY_PRIVATE
    const struct picture pictures[] = {
        {"integers",
         .desc = {FULL, .type = VKHIST_U16, .channels = 2, .bins = words / 2, .lo = 9000, .hi = 50000}},
        {"floats", .desc = {FULL, .type = VKHIST_F16, .channels = 4, .bins = words / 4, .lo = -1, .hi = 2,
                            .flags = VKHIST_MASKED}},
    };
    EXPECT_PICTURES(pictures, 1);
}

#define SMALL .width = 150, .height = 70

static void bytes_give_their_range_and_statistics_from_one_read(void **state)
{
    static const struct picture pictures[] = {
        {"signed tiles", .desc = {SMALL, .type = VKHIST_S8, .channels = 2, .bins = 7, .tile_rows = 3,
                                  .flags = VKHIST_STATS | VKHIST_AUTO_RANGE}},
        {"light",
         {SMALL, .channels = 4,
          .flags = VKHIST_STATS | VKHIST_LINEAR | VKHIST_SRGB | VKHIST_SKIP_TRANSPARENT},
         .format = VK_FORMAT_R8G8B8A8_SRGB},
        {"only statistics", .desc = {SMALL, .channels = 3, LUMA, .flags = VKHIST_STATS_ONLY}},
    };
    EXPECT_PICTURES(pictures, 1);
}

static void a_flat_picture_is_in_the_middle_of_its_automatic_range(void **state)
{
    static const vkhist_type types[] = {VKHIST_U16, VKHIST_S32, VKHIST_F32, VKHIST_F64};
    static const double values[] = {0, -3, 0.1, -1e-30, 1e-42, 65535, 8388607.5, 1e9, 0x1p53, 1e38};
    static const uint32_t bins[] = {1, 2, 3, 256, 1001};
    const struct harness *harness = *state;
    EACH_SEED (t, 0, COUNT_OF(types)) {
        for (size_t i = 0; i < COUNT_OF(values) * COUNT_OF(bins); i++) {
            const vkhist_desc desc = {
                .type = types[t], .width = 9, .bins = bins[i % COUNT_OF(bins)], .flags = VKHIST_AUTO_RANGE};
            const double value = values[i / COUNT_OF(bins)];
            unsigned char samples[9 * sizeof(double)];
            for (size_t at = 0; at < desc.width; at++)
                store_bits(desc.type, samples + at * vkhist_type_size(desc.type),
                           bits_near(desc.type, value));
            trying("%g as type %d in %u bins", value, (int)desc.type, (unsigned)desc.bins);
            expect_reference(count_recorded(harness, harness->context, &desc, samples, (struct placement){0}),
                             &desc, samples);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_of_every_size_are_counted_wherever_their_rows_start),
        cmocka_unit_test(pages_and_packed_counters_share_deep_and_joint_histograms),
        cmocka_unit_test(narrow_tiles_keep_their_own_counts),
        cmocka_unit_test(narrow_tiles_are_counted_in_chunks_shorter_than_a_row),
        cmocka_unit_test(squares_of_texels_end_with_the_region),
        cmocka_unit_test(bins_may_fill_shared_memory_to_the_last_word),
        cmocka_unit_test(bytes_give_their_range_and_statistics_from_one_read),
        cmocka_unit_test(a_flat_picture_is_in_the_middle_of_its_automatic_range),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
