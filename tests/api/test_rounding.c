/* What docs/exactness.md says is the same however a device rounds. lavapipe's threads keep the rounding mode
 * of the thread that made them, so here it is a device that cuts sums, products and stores off towards zero.
 */
#include "support/bound.h"
#include "support/engine.h"
#include "support/values.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

static int truncating_setup(void **state)
{
    fesetround(FE_TOWARDZERO);
    const int failed = engine_setup(state);
    fesetround(FE_TONEAREST);
    return failed;
}

/* Without this, the other tests could pass for no reason. */
static void lavapipe_does_cut_its_sums_off(void **state)
{
    const struct harness *harness = *state;
    if (!strstr(harness->facts.name, "llvmpipe"))
        skip();
    const float pixel[] = {1, 0x1.8p-24F, 0};
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_F32, .channels = 3, .width = 1, .selected = 1, .select = {VKHIST_LUMA},
                    .coefficients = {1, 1, 0}, .bins = 2, .lo = 1, .hi = 1 + 0x1p-22);
    const struct counted got = count_with(harness->context, desc, pixel);
    assert_int_equal(got.counts[0], 1);
    free(got.counts);
}

static void counts_of_floats_are_the_same(void **state)
{
    const struct harness *harness = *state;
    enum {
        SAMPLES = 1 << 16
    };
    const vkhist_desc descs[] = {
        {.bins = 600, .lo = 0.1, .hi = 3},
        {.bins = 7, .lo = 1, .hi = 1.001},
        {.bins = 999, .lo = 0.01, .hi = 9, .flags = VKHIST_LOG, .selected = 1, .select = {VKHIST_MAX_RGB}},
    };
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES][3]));
    double edges[1000];
    for (size_t d = 0; d < COUNT_OF(descs); d++) {
        vkhist_desc desc = descs[d];
        desc.type = VKHIST_F32;
        desc.channels = 3;
        desc.width = SAMPLES;
        const vkhist_axis axis = {desc.bins, desc.flags, desc.lo, desc.hi, NULL};
        expect_ok(vkhist_get_edges(&axis, edges, sizeof edges));
        struct random random = seeded(d);
        for (size_t i = 0; i < (size_t)3 * SAMPLES; i++)
            samples[i] = (uint32_t)random_sample(&random, VKHIST_F32, edges, desc.bins);
        expect_reference(count_with(harness->context, &desc, samples), &desc, samples);
    }
    free(samples);
}

static void correct(vkhist_context *context, const vkhist_desc *desc, const uint16_t *pixels,
                    uint16_t *output)
{
    const size_t size = desc->width * desc->height * sizeof *pixels;
    expect_ok(vkhist_correct(context, desc, VKHIST_ARRAYS(.samples = pixels, .samples_size = size), NULL,
                             output, size));
}

/* So many pixels that their counts, too, are rounded to f32. */
static void equalize_is_the_same(void **state)
{
    const struct harness *harness = *state;
    enum {
        PIXELS = 20000003
    };
    struct random random = seeded(1);
    uint16_t *pixels = random_bytes(&random, sizeof(uint16_t[PIXELS]));
    uint16_t(*outputs)[PIXELS] = allocate(2 * sizeof *outputs);
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U16, .width = PIXELS, .height = 1, .operation = VKHIST_EQUALIZE);
    vkhist_context *cpu = open_cpu();
    correct(cpu, desc, pixels, outputs[0]);
    correct(harness->context, desc, pixels, outputs[1]);
    assert_int_equal(memcmp(outputs[0], outputs[1], sizeof *outputs), 0);
    vkhist_destroy(cpu);
    free(outputs);
    free(pixels);
}

/* Levels of a picture that has every code changes nothing. */
static void an_output_image_gets_every_code(void **state)
{
    const struct harness *harness = *state;
    static const struct {
        VkFormat input, output;
        uint32_t texel_size, bits, output_size;
    } cases[] = {
        {VK_FORMAT_R8_UNORM, VK_FORMAT_R8_UNORM, 1, 8, 1},
        {VK_FORMAT_R16_UNORM, VK_FORMAT_R16_UNORM, 2, 16, 2},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R16G16B16A16_UNORM, 4, 10, 8},
    };
    unsigned char *texels = allocate(sizeof(uint16_t[1 << 16]));
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        const uint32_t codes = 1U << cases[c].bits;
        const uint32_t output_max = cases[c].bits == 8 ? UINT8_MAX : UINT16_MAX;
        for (uint32_t code = 0; code < codes; code++) {
            const uint32_t grey = cases[c].bits == 10 ? code * 0x100401 : code;
            memcpy(texels + (size_t)code * cases[c].texel_size, &grey, cases[c].texel_size);
        }
        struct harness_image form = {cases[c].input, 256, codes / 256, .texel_size = cases[c].texel_size};
        struct harness_image input = image_with(harness, form, texels);
        form = (struct harness_image){cases[c].output, 256, codes / 256, cases[c].output_size,
                                      .is_output = true};
        struct harness_image output = image_with(harness, form, texels);
        struct bound bound = bind_to(harness, harness->context,
                                     VKHIST_DESC(.format = cases[c].input, .width = 256,
                                                 .height = codes / 256, .operation = VKHIST_LEVELS),
                                     *VKHIST_BUFFERS(.image = input.view, .output_image = output.view));
        assert_true(harness_begin(harness));
        expect_ok(vkhist_record_correction(bound.binding, harness->cmd, NULL));
        assert_true(harness_run(harness) && harness_image_read(harness, &output, texels));
        for (uint32_t code = 0; code < codes; code++) {
            uint32_t red = 0;
            memcpy(&red, texels + (size_t)code * cases[c].output_size, output_max == UINT8_MAX ? 1 : 2);
            assert_int_equal(red,
                             (2 * (uint64_t)code * output_max + codes - 1) / (2 * (uint64_t)(codes - 1)));
        }
        unbind(harness, &bound);
        harness_image_destroy(harness, &output);
        harness_image_destroy(harness, &input);
    }
    free(texels);
}

/* Under validation, a shader that declared its rounding on a device without the extension would stop any
 * test. */
static void an_imported_device_rounds_to_even_only_with_its_flag(void **state)
{
    const struct harness *harness = *state;
    const uint32_t can = facts_of(harness->owner).rounds_to_even;
    vkhist_vulkan vulkan = {0};
    expect_ok(vkhist_get_vulkan(harness->owner, &vulkan));
    assert_int_equal(vulkan.flags & VKHIST_FLOAT_CONTROLS, can ? VKHIST_FLOAT_CONTROLS : 0);
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    assert_int_equal(facts_of(context).rounds_to_even, can);
    vkhist_destroy(context);
    vulkan.flags = 0;
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    assert_int_equal(facts_of(context).rounds_to_even, 0);
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lavapipe_does_cut_its_sums_off),
        cmocka_unit_test(counts_of_floats_are_the_same),
        cmocka_unit_test(equalize_is_the_same),
        cmocka_unit_test(an_output_image_gets_every_code),
        cmocka_unit_test(an_imported_device_rounds_to_even_only_with_its_flag),
    };
    return cmocka_run_group_tests(tests, truncating_setup, engine_teardown);
}
