/* vkhist_shader.h reads what a recording wrote, from GLSL and from HLSL. */
#include "harness/kernel.h"
#include "support/bound.h"

#include "shader_include_spirv.h"

#include <math.h>
#include <string.h>

struct found {
    vkhist_exposure exposure;
    float ev100, gain;
    uint32_t count, cumulative;
    vkhist_quantile quantile;
};

/* `fields` is the word of `input` that has those of vkhist_info. */
static struct found read_with(const struct harness *harness, struct harness_kernel kernel,
                              const struct harness_buffer *input, uint32_t fields)
{
    struct found found;
    struct harness_buffer output = buffer_with(harness, NULL, sizeof found);
    kernel.input_type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    assert_true(harness_kernel_create(harness, &kernel) &&
                harness_kernel_bind(harness, &kernel, VK_NULL_HANDLE, harness_whole(input), &output) &&
                harness_begin(harness));
    harness_barrier(harness);
    harness_dispatch(harness, &kernel, 0, fields, 1, 1);
    assert_true(harness_run(harness));
    memcpy(&found, output.mapped, sizeof found);
    harness_kernel_destroy(harness, &kernel);
    harness_buffer_destroy(harness, &output);
    return found;
}

static void both_languages_read_the_results(void **state)
{
    const struct harness *harness = *state;
    const struct harness_kernel kernels[] = {{.code = in_glsl_spirv, .code_size = sizeof in_glsl_spirv},
                                             {.code = in_hlsl_spirv, .code_size = sizeof in_hlsl_spirv}};
    /* Two tiles, of a scene that is twice this. Bin 160 starts at 3 stops. */
    static const float pixels[] = {4, 4, 4, 4, 4, 4, 8, 64};
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_F32, .width = 8, .tile_columns = 2, .operation = VKHIST_EXPOSURE,
                    .fractions = (double[]){0.1, 0.7}, .fraction_count = 2);
    const vkhist_info info = info_of(harness->context, desc);
    const uint32_t fields = 4 + (uint32_t)info.device_counts_size / 4;
    struct harness_buffer samples = buffer_with(harness, pixels, sizeof pixels);
    struct harness_buffer all = buffer_with(harness, NULL, 4 * (size_t)fields + 16);
    memset(all.mapped, 0, sizeof(vkhist_exposure));
    memcpy((uint32_t *)all.mapped + fields,
           (uint32_t[]){info.stride, (uint32_t)info.gain_offset, (uint32_t)info.cumulative_offset,
                        (uint32_t)info.quantiles_offset},
           16);
    expect_near(read_with(harness, kernels[0], &all, fields).exposure.scale, 1, 0,
                "the scale before any frame");

    vkhist_binding *binding = NULL;
    expect_ok(
        plan_and_bind(harness->context, desc,
                      VKHIST_BUFFERS(.samples = harness_whole(&samples), .exposure = {all.handle, 0, 16},
                                     .counts = {all.handle, 16, info.device_counts_size}),
                      &binding));
    assert_true(harness_begin(harness));
    expect_ok(
        vkhist_record_exposure(binding, harness->cmd, VKHIST_METERING(.pre_exposure = 0.5F, .brightest = 2)));
    assert_true(harness_run(harness));
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        const struct found found = read_with(harness, kernels[i], &all, fields);
        assert_memory_equal(&found.exposure, all.mapped, sizeof found.exposure);
        expect_near(found.exposure.metered, 29 / 8.0 + 0.0625, 1e-4, "metered");
        expect_near(found.ev100, 5, 0, "EV100");
        expect_near(found.gain, 0.09, 1e-6, "the gain");
        assert_int_equal(found.count, 2);
        assert_int_equal(found.cumulative, 3);
        assert_int_equal(found.quantile.bin, 168);
        expect_near(log2f(found.quantile.value), 4.0625, 0.0625, "the quantile");
    }
    vkhist_binding_destroy(binding);
    harness_buffer_destroy(harness, &all);
    harness_buffer_destroy(harness, &samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_languages_read_the_results)};
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
