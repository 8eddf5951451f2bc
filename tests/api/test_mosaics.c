/* A raw mosaic has a histogram for each colour of its pattern. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define X_TRANS "GGRGGB/GGBGGR/BRGRBG/GGBGGR/GGRGGB/RBGBRG"

static void check_same(struct results got, const void *expected)
{
    expect_results(got, expected, "a mosaic");
}

/* The pattern has a '/' between its rows. */
static uint32_t colour_at(const char *pattern, uint64_t x, uint64_t y)
{
    const size_t width = strcspn(pattern, "/");
    const char letter = pattern[y % ((strlen(pattern) + 1) / (width + 1)) * (width + 1) + x % width];
    return letter == 'R' ? 0 : letter == 'G' ? 1 : letter == 'B' ? 2 : (uint32_t)(letter - '0');
}

/* Each colour's are those of the plain picture, with a mask of that colour's pixels. */
static struct results results_by_masks(const vkhist_desc *desc, struct inputs inputs)
{
    struct results all = cpu_results(desc, inputs);
    const size_t pixels = (size_t)(desc->width * desc->height * desc->images);
    uint8_t *mask = allocate(pixels);
    vkhist_desc plain = *desc;
    plain.mosaic = NULL;
    plain.flags |= VKHIST_MASKED;
    for (uint32_t colour = 0; colour < all.info.channels; colour++) {
        for (size_t i = 0; i < pixels; i++) {
            const uint64_t row = i / desc->width % desc->height;
            mask[i] = (!inputs.mask || inputs.mask[i]) &&
                      colour_at(desc->mosaic, i % desc->width,
                                desc->flags & VKHIST_BOTTOM_UP ? desc->height - 1 - row : row) == colour;
        }
        struct results one = cpu_results(&plain, (struct inputs){inputs.samples, mask, inputs.weights});
        for (size_t cell = 0, bins = all.info.bins; cell < one.info.histograms; cell++) {
            const size_t index = cell * all.info.channels + colour;
            assert_memory_equal(all.arrays.counts + index * bins, one.arrays.counts + cell * bins,
                                bins * sizeof(uint64_t));
            expect_outside(all.arrays.outside[index], one.arrays.outside[cell], index, "by masks");
            if (desc->flags & VKHIST_STATS)
                assert_true(all.arrays.stats[index].count == one.arrays.stats[cell].count &&
                            all.arrays.stats[index].max == one.arrays.stats[cell].max);
        }
        free_results(&one);
    }
    free(mask);
    return all;
}

static void each_colour_counts_as_its_own_pixels_do(void **state)
{
    static const vkhist_desc cases[] = {
        {.mosaic = "RG/GB", .type = VKHIST_U16, .hi = 40960, .bins = 4096},
        {.mosaic = X_TRANS, .type = VKHIST_U16, .region = {5, 2, 190, 31}},
        {.mosaic = "01/32", .flags = VKHIST_MASKED | VKHIST_STATS | VKHIST_BOTTOM_UP},
        {.mosaic = "RRGGB/GGBBR/BRGRG",
         .type = VKHIST_F32,
         .bins = 50,
         .lo = -1,
         .hi = 1,
         .tile_columns = 3,
         .tile_rows = 2,
         .region = {1, 1, 200, 30}},
        {.mosaic = "BG/GR", .type = VKHIST_F64, .bins = 9, .hi = 1, .weights = VKHIST_WEIGHTS_U8},
        {.mosaic = "RRGG/RRGG/GGBB/GGBB",
         .type = VKHIST_U16,
         .tile_columns = 2,
         .tile_rows = 9,
         .bins = 1000,
         .region = {3, 1, 199, 30}},
        {.mosaic = "GGG/BRB/RGG",
         .type = VKHIST_U16,
         .hi = 16384,
         .flags = VKHIST_BOTTOM_UP,
         .region = {1, 2, 200, 32}},
        {.mosaic = "GB/RG", .type = VKHIST_U16, .region = {1, 34, 202, 1}},
    };
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        struct random random = seeded(seed);
        vkhist_desc desc = cases[seed];
        desc.width = 203;
        desc.height = 35;
        desc.images = 1 + seed % 2;
        uint8_t *bytes = random_bytes(&random, sizeof(double[2][35][203]));
        const struct inputs inputs = {bytes, desc.flags & VKHIST_MASKED ? bytes + 9 : NULL,
                                      desc.weights ? bytes + 5 : NULL};
        struct results expected = results_by_masks(&desc, inputs);
        on_every_path(*state, desc, inputs, (struct placement){.samples_offset = 8 * (seed % 2)}, check_same,
                      &expected);

        vkhist_context *small = open_gpu(VKHIST_OPTIONS(.chunk_size = 333));
        check_same(results_of(small, &desc, inputs), &expected);
        vkhist_destroy(small);
        free_results(&expected);
        free(bytes);
    }
}

static void an_image_has_its_pattern_from_its_first_texel(void **state)
{
    const struct harness *harness = *state;
    static const VkFormat formats[] = {VK_FORMAT_R16_UNORM, VK_FORMAT_R16_UINT};
    static const char *const patterns[] = {X_TRANS, "RG/GB", "RRGG/RRGG/GGBB/GGBB"};
    struct random random = seeded(1);
    void *texels = random_bytes(&random, sizeof(uint16_t[41][70]));
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(patterns) * 2; i++) {
        const VkFormat format = formats[i % COUNT_OF(formats)];
        const uint32_t tiles = 1 + (uint32_t)(i / COUNT_OF(formats) / COUNT_OF(patterns));
        vkhist_desc desc = {.type = VKHIST_U16,
                            .width = 70,
                            .height = 41,
                            .images = 1,
                            .bins = 64,
                            .region = {3, 1, 66, 39},
                            .tile_columns = tiles,
                            .tile_rows = tiles,
                            .mosaic = patterns[i / COUNT_OF(formats) % COUNT_OF(patterns)]};
        struct results expected = results_by_masks(&desc, (struct inputs){.samples = texels});
        struct harness_image image =
            image_with(harness, (struct harness_image){format, 70, 41, .texel_size = 2}, texels);
        desc.type = 0;
        desc.format = format;
        EACH_STRATEGY (strategy) {
            desc.strategy = strategy;
            trying("%s, format %d, %u tiles across, %s", desc.mosaic, (int)format, tiles,
                   vkhist_strategy_name(strategy));
            if (can_count(harness->context, &desc))
                check_same(
                    results_bound(harness, harness->context, &desc, (vkhist_buffers){.image = image.view}),
                    &expected);
        }
        harness_image_destroy(harness, &image);
        free_results(&expected);
    }
    free(texels);
}

/* A step of 3 keeps Bayer's pattern. */
static void an_image_that_is_read_with_a_step_keeps_each_texels_colour(void **state)
{
    const struct harness *harness = *state;
    struct random random = seeded(2);
    uint16_t(*texels)[70] = random_bytes(&random, sizeof(uint16_t[41][70]));
    uint16_t taken[14][24];
    for (size_t y = 0; y < COUNT_OF(taken); y++) {
        for (size_t x = 0; x < COUNT_OF(taken[y]); x++)
            taken[y][x] = texels[3 * y][3 * x];
    }
    struct results expected = results_by_masks(
        VKHIST_DESC(.type = VKHIST_U16, .width = 24, .height = 14, .images = 1, .mosaic = "GR/BG"),
        (struct inputs){.samples = taken});
    struct harness_image image =
        image_with(harness, (struct harness_image){VK_FORMAT_R16_UNORM, 70, 41, .texel_size = 2}, texels);
    const vkhist_desc desc = {
        .format = image.format, .width = 70, .height = 41, .step = 3, .mosaic = "GR/BG"};
    check_same(results_bound(harness, harness->context, &desc, (vkhist_buffers){.image = image.view}),
               &expected);
    harness_image_destroy(harness, &image);
    free_results(&expected);
    free(texels);
}

static void a_square_pattern_needs_no_separator(void **state)
{
    (void)state;
    static const uint8_t samples[] = {1, 2, 1, 2, 3, 2};
    struct results got = cpu_results(VKHIST_DESC(.width = 3, .height = 2, .hi = 4, .mosaic = "RGGB"),
                                     (struct inputs){.samples = samples});
    assert_memory_equal(got.arrays.counts, ((uint64_t[]){0, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1}),
                        sizeof(uint64_t[12]));
    free_results(&got);
}

static void a_bad_mosaic_is_refused(void **state)
{
    static const char *const patterns[] = {
        "", "RGB", "RG/G", "RGGX", "RG/GB/", "/", "R GB", "RGBRGBR/RGBRGBR", "R/G/B/R/G/B/R", "0124"};
    static const vkhist_desc descs[] = {{.mosaic = "RGGB", .channels = 3},
                                        {.mosaic = "RGGB", .flags = VKHIST_JOINT},
                                        {.mosaic = "RGGB", .operation = VKHIST_LEVELS},
                                        {.mosaic = "RGGB", .operation = VKHIST_DRAW_PARADE}};
    const vkhist_context *context = ((struct harness *)*state)->context;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        expect_error(vkhist_get_info(context, VKHIST_DESC(.mosaic = patterns[i]), &(vkhist_info){0}),
                     VKHIST_INVALID, "desc.mosaic must be");
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        expect_error(vkhist_get_info(context, &descs[i], &(vkhist_info){0}), VKHIST_INVALID, "desc.mosaic");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_colour_counts_as_its_own_pixels_do),
        cmocka_unit_test(an_image_has_its_pattern_from_its_first_texel),
        cmocka_unit_test(an_image_that_is_read_with_a_step_keeps_each_texels_colour),
        cmocka_unit_test(a_square_pattern_needs_no_separator),
        cmocka_unit_test(a_bad_mosaic_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
