/* Each format of image gives the values that are stored in it. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Enough texels for every 16-bit code, in a shape that no patch divides. */
#define WIDTH 263
#define HEIGHT 251
#define TEXELS ((size_t)WIDTH * HEIGHT)

struct layout {
    const char *name;
    VkFormat format;
    uint32_t texel_size;
    vkhist_type type;
    uint32_t channels;
    uint32_t bits[4];
    uint32_t starts[4]; /* the lowest bit of R, G, B and A */
    VkImageAspectFlags aspect;
    VkFormat video_format;
};

#define LAYOUT(format, ...)                                                                                  \
    {                                                                                                        \
#format, VK_FORMAT_##format, __VA_ARGS__                                                             \
    }

/* Every device samples these. */
static const struct layout usual[] = {
    LAYOUT(R8_UNORM, 1, VKHIST_U8, 1, {8}, {0}, 0, 0),
    LAYOUT(R8G8_UNORM, 2, VKHIST_U8, 2, {8, 8}, {0, 8}, 0, 0),
    LAYOUT(R8G8B8A8_UNORM, 4, VKHIST_U8, 4, {8, 8, 8, 8}, {0, 8, 16, 24}, 0, 0),
    LAYOUT(B8G8R8A8_UNORM, 4, VKHIST_U8, 4, {8, 8, 8, 8}, {16, 8, 0, 24}, 0, 0),
    LAYOUT(R8G8B8A8_SRGB, 4, VKHIST_U8, 4, {8, 8, 8, 8}, {0, 8, 16, 24}, 0, 0),
    LAYOUT(B8G8R8A8_SRGB, 4, VKHIST_U8, 4, {8, 8, 8, 8}, {16, 8, 0, 24}, 0, 0),
    LAYOUT(R5G6B5_UNORM_PACK16, 2, VKHIST_U8, 3, {5, 6, 5}, {11, 5, 0}, 0, 0),
    LAYOUT(A2B10G10R10_UNORM_PACK32, 4, VKHIST_U16, 4, {10, 10, 10, 2}, {0, 10, 20, 30}, 0, 0),
    LAYOUT(R16_UNORM, 2, VKHIST_U16, 1, {16}, {0}, 0, 0),
    LAYOUT(R16G16B16A16_UNORM, 8, VKHIST_U16, 4, {16, 16, 16, 16}, {0, 16, 32, 48}, 0, 0),
    LAYOUT(D16_UNORM, 2, VKHIST_U16, 1, {16}, {0}, VK_IMAGE_ASPECT_DEPTH_BIT, 0),
    LAYOUT(R8_SINT, 1, VKHIST_S8, 1, {8}, {0}, 0, 0),
    LAYOUT(R32_UINT, 4, VKHIST_U32, 1, {32}, {0}, 0, 0),
    LAYOUT(R16G16B16A16_SFLOAT, 8, VKHIST_F16, 4, {16, 16, 16, 16}, {0, 16, 32, 48}, 0, 0),
    LAYOUT(R32G32B32A32_SFLOAT, 16, VKHIST_F32, 4, {32, 32, 32, 32}, {0, 32, 64, 96}, 0, 0),
    LAYOUT(B10G11R11_UFLOAT_PACK32, 4, VKHIST_F16, 3, {11, 11, 10}, {0, 11, 22}, 0, 0),
    LAYOUT(D32_SFLOAT, 4, VKHIST_F32, 1, {32}, {0}, VK_IMAGE_ASPECT_DEPTH_BIT, 0),
};

static const struct layout planes[] = {
    LAYOUT(R8_UNORM, 1, VKHIST_U8, 1, {8}, {0}, VK_IMAGE_ASPECT_PLANE_0_BIT,
           VK_FORMAT_G8_B8R8_2PLANE_420_UNORM),
    LAYOUT(R8G8_UNORM, 2, VKHIST_U8, 2, {8, 8}, {0, 8}, VK_IMAGE_ASPECT_PLANE_1_BIT,
           VK_FORMAT_G8_B8R8_2PLANE_420_UNORM),
    LAYOUT(R10X6_UNORM_PACK16, 2, VKHIST_U16, 1, {10}, {6}, VK_IMAGE_ASPECT_PLANE_0_BIT,
           VK_FORMAT_G10X6_B10X6R10X6_2PLANE_420_UNORM_3PACK16),
};

/* An odd factor goes through all the codes in turn. */
static uint32_t code_for(const struct layout *layout, size_t texel, uint32_t channel)
{
    const uint32_t code =
        (uint32_t)(texel + (size_t)977 * channel) * 2654435761U & UINT32_MAX >> (32 - layout->bits[channel]);
    return layout->format == VK_FORMAT_D32_SFLOAT ? code % 0x3f000001 + 0x800000 : code;
}

static void expect_stored_values(const struct harness *harness, const struct layout *layout, uint32_t width,
                                 uint32_t height)
{
    trying("%s", layout->name);
    const size_t size = vkhist_type_size(layout->type);
    unsigned char *texels = allocate(TEXELS * layout->texel_size);
    unsigned char *samples = allocate(TEXELS * layout->channels * size);
    for (size_t i = 0; i < TEXELS * layout->channels; i++) {
        const uint32_t channel = (uint32_t)(i % layout->channels);
        const uint32_t code = code_for(layout, i / layout->channels, channel);
        for (uint32_t bit = 0, at = layout->starts[channel]; bit < layout->bits[channel]; bit++, at++)
            texels[i / layout->channels * layout->texel_size + at / 8] |=
                (unsigned char)((code >> bit & 1) << at % 8);
        /* The small floats are an f16 without its sign and its last bits. */
        const uint32_t sample = layout->type == VKHIST_F16 && layout->bits[channel] < 16
                                    ? code << (15 - layout->bits[channel])
                                    : code;
        memcpy(samples + i * size, &sample, size);
    }
    struct harness_image image = image_with(harness,
                                            (struct harness_image){.format = layout->format,
                                                                   .width = width,
                                                                   .height = height,
                                                                   .texel_size = layout->texel_size,
                                                                   .aspect = layout->aspect,
                                                                   .video_format = layout->video_format},
                                            texels);
    vkhist_desc desc = *VKHIST_DESC(.format = layout->format, .width = width, .height = height);
    if (layout->type >= VKHIST_F16)
        desc = *VKHIST_DESC(.format = layout->format, .width = width, .height = height, .flags = VKHIST_STOPS,
                            .lo = -24, .hi = 16, .bins = 500);
    struct results got =
        results_bound(harness, harness->context, &desc, *VKHIST_BUFFERS(.image = image.view));
    const vkhist_axis axis = got.info.axes[0];
    assert_int_equal(got.info.type, layout->type == VKHIST_F16 ? VKHIST_F32 : layout->type);
    if (layout->type <= VKHIST_U16)
        assert_int_equal(axis.bins, 1U << layout->bits[layout->channels > 1]);

    struct results expected = cpu_results(VKHIST_DESC(.type = layout->type, .channels = layout->channels,
                                                      .width = (uint64_t)width * height, .bins = axis.bins,
                                                      .flags = axis.flags, .lo = axis.lo, .hi = axis.hi),
                                          (struct inputs){.samples = samples});
    expect_results(got, &expected, layout->name);
    free_results(&expected);
    harness_image_destroy(harness, &image);
    free(samples);
    free(texels);
}

static void every_usual_format_gives_its_stored_values(void **state)
{
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        expect_stored_values(*state, &usual[i], WIDTH, HEIGHT);
}

static void the_planes_of_a_video_frame_give_their_codes(void **state)
{
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        if (!harness_can_sample(*state, planes[i].video_format) ||
            !harness_can_sample(*state, planes[i].format))
            skip();
        expect_stored_values(*state, &planes[i], WIDTH - 1, HEIGHT - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_usual_format_gives_its_stored_values),
        cmocka_unit_test(the_planes_of_a_video_frame_give_their_codes),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
