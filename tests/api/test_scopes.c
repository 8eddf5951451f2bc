/* The scopes of docs/engines.md, from pictures of any depth, and the default range of chroma. */
#include "support/bound.h"

enum {
    WIDTH = 256,
    MIDDLE = 128
};

#define VECTORSCOPE .selected = 2, .select = {VKHIST_CR, VKHIST_CB}, .flags = VKHIST_JOINT

/* Dim, and grey but for a first pixel that is a little red. */
static const struct picture {
    VkFormat format;
    uint16_t grey, red;
} pictures[] = {
    {VK_FORMAT_R16G16B16A16_UNORM, 3000, 9000},
    {VK_FORMAT_R16G16B16A16_SFLOAT, 0x2a00, 0x3000},
};

static struct results scope_of(const struct harness *harness, const struct picture *picture, vkhist_desc desc)
{
    uint16_t texels[4 * WIDTH];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = i == 0 ? picture->red : picture->grey;
    struct harness_image image =
        image_with(harness, (struct harness_image){picture->format, WIDTH, 1, .texel_size = 8}, texels);
    desc.format = picture->format;
    desc.width = WIDTH;
    const struct results results =
        results_bound(harness, harness->context, &desc, *VKHIST_BUFFERS(.image = image.view));
    harness_image_destroy(harness, &image);
    return results;
}

static void a_vectorscope_has_grey_in_the_middle(void **state)
{
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        struct results got = scope_of(*state, &pictures[i], (vkhist_desc){VECTORSCOPE});
        assert_int_equal(got.info.bins, 256 * 256);
        const uint64_t *middle = &got.arrays.counts[MIDDLE * 256 + MIDDLE];
        assert_int_equal(middle[0] + middle[-1] + middle[-256] + middle[-257], WIDTH - 1);
        free_results(&got);
    }
}

static void a_waveform_and_a_parade_have_256_levels(void **state)
{
    static const vkhist_desc recipes[] = {{.selected = 1, .select = {VKHIST_LUMA}, .tile_columns = WIDTH},
                                          {.selected = 3, .select = {0, 1, 2}, .tile_columns = WIDTH}};
    for (size_t i = 0; i < COUNT_OF(pictures) * COUNT_OF(recipes); i++) {
        struct results got = scope_of(*state, &pictures[i / 2], recipes[i % 2]);
        assert_int_equal(got.info.bins, 256);
        /* Floats have an automatic range, which starts at the grey. */
        const uint32_t level = got.info.type == VKHIST_U16 ? pictures[i / 2].grey / 256 : 0;
        for (size_t histogram = 1; histogram < got.info.histograms; histogram++)
            assert_int_equal(got.arrays.counts[histogram * 256 + level], 1);
        free_results(&got);
    }
}

static void other_integers_keep_a_bin_for_each_code(void **state)
{
    static const struct {
        vkhist_desc desc;
        uint32_t bins;
    } cases[] = {
        {{VECTORSCOPE, .channels = 3}, 256 * 256},
        {{VECTORSCOPE, .format = VK_FORMAT_A2B10G10R10_UNORM_PACK32}, 1024 * 1024},
        {{VECTORSCOPE, .type = VKHIST_U16, .channels = 3, .bits = 12}, 256 * 256},
        {{.type = VKHIST_U16, .channels = 3, .selected = 1, .select = {VKHIST_CB}}, 65536},
        {{.type = VKHIST_U16, .tile_columns = 256}, 65536},
        {{.format = VK_FORMAT_R16_UNORM, .tile_columns = 8, .tile_rows = 8}, 65536},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(info_of(((struct harness *)*state)->context, &cases[i].desc).bins, cases[i].bins);
}

static void check_primaries(struct results got)
{
    const vkhist_arrays *arrays = &got.arrays;
    assert_true(arrays->ranges[0].lo > 0.05 && arrays->ranges[0].hi < 0.95);
    for (size_t chroma = 1; chroma <= 2; chroma++) {
        assert_true(arrays->ranges[chroma].lo == -0.5 && arrays->ranges[chroma].hi == 0.5);
        assert_true(arrays->counts[chroma * 256] == 1 && arrays->counts[chroma * 256 + 255] == 1);
    }
    free_results(&got);
}

static void the_chroma_of_floats_spans_the_primaries_beside_an_automatic_luma(void **state)
{
    const struct harness *harness = *state;
    static const float primaries[] = {1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0};
    const struct inputs inputs = {.samples = primaries};
    vkhist_desc desc = {.type = VKHIST_F32,
                        .channels = 3,
                        .width = 4,
                        .selected = 3,
                        .select = {VKHIST_LUMA, VKHIST_CB, VKHIST_CR}};
    for (desc.luma = VKHIST_BT709; desc.luma <= VKHIST_BT2020; desc.luma++) {
        check_primaries(cpu_results(&desc, inputs));
        check_primaries(results_of(harness->context, &desc, inputs));
        check_primaries(results_recorded(harness, harness->context, &desc, inputs, (struct placement){0}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vectorscope_has_grey_in_the_middle),
        cmocka_unit_test(a_waveform_and_a_parade_have_256_levels),
        cmocka_unit_test(other_integers_keep_a_bin_for_each_code),
        cmocka_unit_test(the_chroma_of_floats_spans_the_primaries_beside_an_automatic_luma),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
