/* Y'CbCr as one input: from host memory, a buffer and images, against pixels that the test converts itself.
 */
#include "support/corrected.h"
#include "support/random.h"
#include "support/video.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RGB_AND_LUMA .selected = 4, .select = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE, VKHIST_LUMA}
#define U16 .type = VKHIST_U16
#define SIZE(across, down) .width = (across), .height = (down)

static const struct {
    const char *name;
    vkhist_desc desc;
} cases[] = {
    {"NV12", {.ycbcr = VKHIST_NV12, SIZE(208, 40), RGB_AND_LUMA}},
    {"NV12 in an odd region of an odd size",
     {.ycbcr = VKHIST_NV12, SIZE(211, 37), .region = {3, 5, 201, 31}, RGB_AND_LUMA}},
    {"NV12 with gaps, in full-range BT.601",
     {.ycbcr = VKHIST_NV12,
      SIZE(150, 21),
      .pitch = 161,
      .chroma_offsets = {4001},
      .luma = VKHIST_BT601,
      .flags = VKHIST_FULL_RANGE,
      RGB_AND_LUMA}},
    {"P010 in BT.2020",
     {.ycbcr = VKHIST_P010, SIZE(131, 35), .region = {2, 1, 128, 33}, .luma = VKHIST_BT2020, RGB_AND_LUMA}},
    {"the same with 12 bits",
     {.ycbcr = VKHIST_P010, .bits = 12, SIZE(70, 8), .pitch = 150, .bins = 1024, RGB_AND_LUMA}},
    {"the luma of P010", {.ycbcr = VKHIST_P010, SIZE(131, 35), .selected = 1, .select = {VKHIST_LUMA}}},
    {"three frames of 4:2:0 as stored",
     {.ycbcr = VKHIST_YUV420, SIZE(99, 19), .images = 3, .flags = VKHIST_STATS}},
    {"the same with Cr first, and gaps",
     {.ycbcr = VKHIST_YUV420,
      SIZE(100, 20),
      .images = 3,
      .pitch = 104,
      .chroma_offsets = {4000, 2500},
      .image_pitch = 4700,
      .flags = VKHIST_STATS}},
    {"4:2:2 of 10 bits, masked",
     {.ycbcr = VKHIST_YUV422,
      U16,
      .bits = 10,
      SIZE(101, 9),
      .chroma_pitch = 110,
      .flags = VKHIST_MASKED,
      .selected = 2,
      .select = {VKHIST_MAX_RGB, VKHIST_CR}}},
    {"a parade of 4:4:4",
     {.ycbcr = VKHIST_YUV444,
      SIZE(40, 520),
      .tile_columns = 19,
      .selected = 3,
      .select = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE}}},
    {"a waveform of NV12",
     {.ycbcr = VKHIST_NV12, SIZE(45, 9), .tile_columns = 7, .selected = 1, .select = {VKHIST_LUMA}}},
    {"a vectorscope of P010",
     {.ycbcr = VKHIST_P010,
      SIZE(130, 30),
      .bins = 256,
      .flags = VKHIST_JOINT,
      .selected = 2,
      .select = {VKHIST_CR, VKHIST_CB}}},
    {"luma alone",
     {.ycbcr = VKHIST_YUV400, SIZE(77, 5), .selected = 3, .select = {VKHIST_MAX_RGB, 0, VKHIST_CB}}},
};

/* Where a colour is this near the middle of two codes, fixed point may round it the other way. */
#define NEAR_A_TIE 0.04

static bool is_near_a_tie(const struct video *video, size_t image, size_t x, size_t y)
{
    double rgb[3];
    rgb_of(video, image, x, y, rgb);
    bool is_near = false;
    for (int i = 0; i < 3; i++)
        is_near |= rgb[i] > 0 && rgb[i] < 1 && fabs(fmod(rgb[i] * video->max_code, 1) - 0.5) < NEAR_A_TIE;
    return is_near;
}

/* Any codes, legal or not. A luma is drawn again, for a while, if it brings a colour near a tie. */
static struct video random_video(vkhist_desc desc, uint64_t seed)
{
    struct random random = seeded(seed);
    struct video video = new_video(desc);
    for (size_t i = 0; i < video.width * video.height * video.images; i++) {
        const size_t x = i % video.width;
        const size_t y = i / video.width % video.height;
        const size_t image = i / video.width / video.height;
        for (int channel = 1; channel < 3 && desc.ycbcr != VKHIST_YUV400; channel++)
            video.codes[channel][i] = (uint16_t)next_below(&random, video.max_code + 1);
        do
            video.codes[0][i] = (uint16_t)next_below(&random, video.max_code + 1);
        while (is_near_a_tie(&video, image, x, y) && next_below(&random, 1000) != 0);
    }
    write_video_bytes(&video);
    return video;
}

static uint16_t value_of(const struct video *video, uint8_t select, size_t image, size_t x, size_t y)
{
    double rgb[3];
    rgb_of(video, image, x, y, rgb);
    const int channel = select == VKHIST_LUMA ? 0
                        : select == VKHIST_CB ? 1
                        : select == VKHIST_CR ? 2
                                              : select;
    if (channel < 3)
        return video->codes[channel][code_index(video, channel, image, x, y)];
    const double value =
        select == VKHIST_MAX_RGB ? fmax(fmax(rgb[0], rgb[1]), rgb[2]) : rgb[select - VKHIST_RED];
    return (uint16_t)lround(fmin(fmax(value, 0), 1) * video->max_code);
}

/* Of a plain picture whose channels are the values that are selected. */
static struct results expected_of(const struct video *video, const uint8_t *mask)
{
    const vkhist_desc *desc = &video->desc;
    const uint32_t channels = desc->selected ? desc->selected : 3;
    const size_t pixels = video->width * video->height * video->images;
    uint16_t *values = allocate(pixels * channels * sizeof *values);
    for (size_t i = 0; i < pixels * channels; i++) {
        const size_t pixel = i / channels;
        values[i] = value_of(video, desc->selected ? desc->select[i % channels] : (uint8_t)(i % channels),
                             pixel / video->width / video->height, pixel % video->width,
                             pixel / video->width % video->height);
    }
    struct results expected = cpu_results(
        VKHIST_DESC(U16, .bits = video->bits, .channels = channels, .bins = desc->bins,
                    SIZE(desc->width, desc->height), .images = desc->images, .region = desc->region,
                    .tile_columns = desc->tile_columns, .flags = desc->flags & ~VKHIST_FULL_RANGE),
        (struct inputs){values, mask, NULL});
    free(values);
    return expected;
}

/* Each plane in memory of its own, and no larger than it must be. */
static struct results results_apart(vkhist_context *context, const struct video *video, const uint8_t *mask)
{
    const size_t *starts = video->starts;
    const bool has_pairs = video->desc.ycbcr <= VKHIST_P010;
    const size_t chroma_size = video->size - starts[has_pairs ? 1 : 2];
    struct results got = new_results(context, &video->desc, (struct inputs){NULL, mask, NULL});
    void *planes[3] = {NULL};
    for (int i = 0; i < 3 - has_pairs; i++) {
        const size_t size = i ? chroma_size : starts[1];
        planes[i] = memcpy(allocate(size), video->bytes + starts[i], size);
    }
    got.arrays.samples = planes[0];
    got.arrays.samples_size = starts[1];
    got.arrays.chroma[0] = planes[1];
    got.arrays.chroma[1] = planes[2];
    got.arrays.chroma_size = chroma_size;
    expect_ok(vkhist_count(context, &video->desc, &got.arrays));
    for (int i = 0; i < 3; i++)
        free(planes[i]);
    return got;
}

static void each_layout_is_counted_alike_everywhere(void **state)
{
    const struct harness *harness = *state;
    /* Its chunks start at odd places. */
    vkhist_context *chunked = NULL;
    expect_ok(vkhist_import(&harness->vulkan, VKHIST_OPTIONS(.chunk_size = 2100), &chunked));
    EACH_SEED (i, 0, COUNT_OF(cases)) {
        struct video video = random_video(cases[i].desc, i);
        const vkhist_desc *desc = &video.desc;
        uint8_t *mask = desc->flags & VKHIST_MASKED ? dull_noise(i, video.width * video.height) : NULL;
        for (size_t k = 0; mask && k < video.width * video.height; k++)
            mask[k] %= 3;
        const struct inputs inputs = {video.bytes, mask, NULL};
        trying("%s", cases[i].name);
        struct results expected = expected_of(&video, mask);
        expect_results(cpu_results(desc, inputs), &expected, "the CPU");
        expect_results(results_of(chunked, desc, inputs), &expected, "the blocking call");
        if (video.images == 1 && desc->ycbcr != VKHIST_YUV400)
            expect_results(results_apart(chunked, &video, mask), &expected, "planes apart");
        expect_results(
            results_recorded(harness, harness->context, desc, inputs, (struct placement){i % 3, 4, 0, 0}),
            &expected, "a buffer");
        struct video_images images = upload_video(harness, &video);
        struct harness_buffer masked = buffer_with(harness, mask, video.width * video.height);
        images.buffers.mask = mask ? harness_whole(&masked) : (VkDescriptorBufferInfo){0};
        expect_results(results_bound(harness, harness->context, &images.desc, images.buffers), &expected,
                       "images");
        harness_buffer_destroy(harness, &masked);
        destroy_video_images(harness, &images);
        free_results(&expected);
        free_video(&video);
        free(mask);
    }
    vkhist_destroy(chunked);
}

/* As a decoder gives them. */
static void the_planes_of_multi_planar_images_are_counted(void **state)
{
    const struct harness *harness = *state;
    static const struct {
        vkhist_ycbcr ycbcr;
        VkFormat image, views[2];
    } kinds[] = {
        {VKHIST_NV12, VK_FORMAT_G8_B8R8_2PLANE_420_UNORM, {VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8_UNORM}},
        {VKHIST_YUV420, VK_FORMAT_G8_B8_R8_3PLANE_420_UNORM, {VK_FORMAT_R8_UNORM}},
        {VKHIST_P010,
         VK_FORMAT_G10X6_B10X6R10X6_2PLANE_420_UNORM_3PACK16,
         {VK_FORMAT_R10X6_UNORM_PACK16, VK_FORMAT_R10X6G10X6_UNORM_2PACK16}},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!harness_can_sample(harness, kinds[i].image) || !harness_can_sample(harness, kinds[i].views[0]))
            skip();
        struct video video =
            random_video((vkhist_desc){.ycbcr = kinds[i].ycbcr, SIZE(134, 38), RGB_AND_LUMA}, i);
        struct results expected = expected_of(&video, NULL);
        struct video_images images = upload_planes(harness, &video, kinds[i].image, kinds[i].views);
        trying("format %d", kinds[i].image);
        expect_results(results_bound(harness, harness->context, &images.desc, images.buffers), &expected,
                       "planes");
        destroy_video_images(harness, &images);
        free_results(&expected);
        free_video(&video);
    }
}

/* The codes of 100% bars in 8 bits, as the standards' equations give them. */
static void red_green_and_blue_come_back(void **state)
{
    (void)state;
    static const uint8_t bars[][3][3] = {
        [VKHIST_BT709] = {{63, 173, 32}, {102, 42, 240}, {240, 26, 118}},
        [VKHIST_BT601] = {{81, 145, 41}, {90, 54, 240}, {240, 34, 110}},
        [VKHIST_BT2020] = {{74, 164, 29}, {97, 47, 240}, {240, 25, 119}},
    };
    for (vkhist_luma luma = 0; luma < COUNT_OF(bars); luma++) {
        struct results got = cpu_results(VKHIST_DESC(.ycbcr = VKHIST_YUV444, .width = 3, .tile_columns = 3,
                                                     .luma = luma, .flags = VKHIST_STATS_ONLY, RGB_AND_LUMA),
                                         (struct inputs){.samples = bars[luma]});
        for (size_t i = 0; i < 9; i++)
            expect_near(got.arrays.stats[i / 3 * 4 + i % 3].mean, i / 3 == i % 3 ? 255 : 0, 1, "a colour");
        free_results(&got);
    }
}

static void red_and_blue_follow_the_order_of_rgb(void **state)
{
    (void)state;
    for (int is_bgr = 0; is_bgr < 2; is_bgr++) {
        struct results got =
            cpu_results(VKHIST_DESC(.channels = 3, .width = 1,
                                    .flags = VKHIST_STATS_ONLY | (is_bgr ? VKHIST_BGR : 0), RGB_AND_LUMA),
                        (struct inputs){.samples = (uint8_t[]){10, 20, 30}});
        for (int i = 0; i < 3; i++)
            assert_int_equal(got.arrays.stats[i].max, is_bgr ? 30 - 10 * i : 10 + 10 * i);
        free_results(&got);
    }
}

static void a_wrong_description_is_refused_by_name(void **state)
{
    const struct harness *harness = *state;
    static const struct {
        vkhist_desc desc;
        const char *words;
    } mistakes[] = {
        {{.ycbcr = 7}, "desc.ycbcr is 7"},
        {{.ycbcr = VKHIST_NV12, .channels = 3}, "desc.channels must be 0"},
        {{.ycbcr = VKHIST_YUV420, .type = VKHIST_F32}, "u8 or u16"},
        {{.ycbcr = VKHIST_P010, .format = VK_FORMAT_R8_UNORM}, "VKHIST_P010 of u16"},
        {{.ycbcr = VKHIST_NV12, .format = VK_FORMAT_R8G8_UNORM}, "the luma's view"},
        {{.ycbcr = VKHIST_NV12, .bits = 6}, "8 or more"},
        {{.ycbcr = VKHIST_NV12, .flags = VKHIST_BGR}, "VKHIST_BGR"},
        {{.ycbcr = VKHIST_NV12, .luma = 9}, "desc.luma is 9"},
        {{.flags = VKHIST_FULL_RANGE}, "needs desc.ycbcr"},
        {{.chroma_pitch = 8}, "desc.chroma_pitch"},
        {{.ycbcr = VKHIST_NV12, .width = 5, .pitch = 5}, "desc.chroma_pitch is 5"},
        {{.ycbcr = VKHIST_NV12, .width = 4, .chroma_offsets = {4, 8}}, "one plane of pairs"},
        {{.ycbcr = VKHIST_NV12, SIZE(4, 4), .images = 2, .image_pitch = 8}, "desc.image_pitch is 8"},
        {{.ycbcr = VKHIST_NV12, .operation = VKHIST_LEVELS, .selected = 1, .select = {VKHIST_RED}},
         "not the luma"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_error(vkhist_get_info(harness->context, &mistakes[i].desc, &(vkhist_info){0}), VKHIST_INVALID,
                     mistakes[i].words);
    expect_error(vkhist_get_info(harness->context, VKHIST_DESC(.format = VK_FORMAT_G8_B8R8_2PLANE_420_UNORM),
                                 &(vkhist_info){0}),
                 VKHIST_UNSUPPORTED, "with desc.ycbcr");

    const vkhist_desc *desc = VKHIST_DESC(.ycbcr = VKHIST_YUV420, SIZE(4, 4), .flags = VKHIST_STATS_ONLY);
    const uint8_t bytes[24] = {0};
    vkhist_stats stats[3];
    assert_int_equal(info_of(harness->context, desc).samples_size, sizeof bytes);
#define ARRAYS(...) VKHIST_ARRAYS(.samples = bytes, .stats = stats, .stats_size = sizeof stats, __VA_ARGS__)
    expect_error(vkhist_count(harness->context, desc, ARRAYS(.samples_size = 23)), VKHIST_INVALID,
                 "spans 24 bytes");
    expect_error(
        vkhist_count(harness->context, desc, ARRAYS(.samples_size = 16, .chroma = {bytes}, .chroma_size = 4)),
        VKHIST_INVALID, "both its pointers");
    expect_error(vkhist_count(harness->context, desc,
                              ARRAYS(.samples_size = 16, .chroma = {bytes, bytes}, .chroma_size = 3)),
                 VKHIST_INVALID, "arrays.chroma_size is 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layout_is_counted_alike_everywhere),
        cmocka_unit_test(the_planes_of_multi_planar_images_are_counted),
        cmocka_unit_test(red_green_and_blue_come_back),
        cmocka_unit_test(red_and_blue_follow_the_order_of_rgb),
        cmocka_unit_test(a_wrong_description_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
