/* Values derived from a pixel: luma, luminance, the maximum and chroma. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void check_results(struct results got, const void *expected)
{
    expect_results(got, expected, "derived values");
}

/* The minimum of one pixel is its value. */
static double value_of(vkhist_context *context, vkhist_desc desc, const void *pixel)
{
    desc.width = desc.selected = 1;
    desc.flags |= VKHIST_STATS_ONLY;
    struct results results = results_of(context, &desc, (struct inputs){.samples = pixel});
    const double value = results.arrays.stats->count == 1 ? results.arrays.stats->min : NAN;
    free_results(&results);
    return value;
}

#define U8(...)                                                                                              \
    (const uint8_t[])                                                                                        \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define U16(...)                                                                                             \
    (const uint16_t[])                                                                                       \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define F32(...)                                                                                             \
    (const float[])                                                                                          \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define RGB(value) .channels = 3, .select = {VKHIST_##value}

static void known_pixels_have_their_known_values(void **state)
{
    const struct {
        const char *name;
        vkhist_desc desc;
        const void *pixel;
        double value;
    } cases[] = {
        {"709 red", {RGB(LUMA)}, U8(255, 0, 0), 54},
        {"601 red", {RGB(LUMA), .luma = VKHIST_BT601}, U8(255, 0, 0), 76},
        {"2020 green", {RGB(LUMA), .luma = VKHIST_BT2020}, U8(0, 255, 0), 173},
        {"blue first", {RGB(LUMA), .flags = VKHIST_BGR}, U8(255, 0, 0), 18},
        {"own weights, half up", {RGB(LUMA), .coefficients = {0.5F, 0.5F}}, U8(10, 11, 99), 11},
        {"white stays white", {RGB(LUMA), .type = VKHIST_U16}, U16(65535, 65535, 65535), 65535},
        {"grey has no chroma", {RGB(CB)}, U8(77, 77, 77), 128},
        {"blue has the most Cb", {RGB(CB)}, U8(0, 0, 255), 255},
        {"cyan has the least Cr", {RGB(CR), .type = VKHIST_U16}, U16(0, 65535, 65535), 1},
        {"601 Cb of red", {RGB(CB), .luma = VKHIST_BT601}, U8(255, 0, 0), 85},
        {"the maximum", {RGB(MAX_RGB)}, U8(3, 200, 7), 200},
        {"of grey and alpha", {.channels = 2, .select = {VKHIST_LUMA}}, U8(9, 200), 9},
        {"white light", {RGB(MAX_RGB), .flags = VKHIST_LINEAR}, U8(0, 255, 0), 1},
        {"sRGB's middle", {RGB(LUMA), .flags = VKHIST_LINEAR | VKHIST_SRGB}, U8(188, 188, 188), 0.5028865},
        {"sRGB's toe", {RGB(LUMA), .flags = VKHIST_LINEAR | VKHIST_SRGB}, U8(10, 10, 10), 0.00303527},
        {"alpha is not decoded",
         {.channels = 2, .select = {1}, .flags = VKHIST_LINEAR | VKHIST_SRGB},
         U8(9, 51),
         0.2},
        {"floats", {RGB(LUMA), .type = VKHIST_F32, .coefficients = {1, -2, 4}}, F32(1, 10, 100), 381},
        {"halves", {RGB(CR), .type = VKHIST_F16}, U16(0x4000, 0, 0), 1},
        {"negative floats", {RGB(MAX_RGB), .type = VKHIST_F32}, F32(-3, -1, -2), -1},
        {"a negative NaN", {RGB(MAX_RGB), .type = VKHIST_F32}, F32(1, -NAN, 2), NAN},
        {"no alpha",
         {.channels = 2, .type = VKHIST_F32, .flags = VKHIST_SKIP_TRANSPARENT},
         F32(1, -0.0F),
         NAN},
    };
    vkhist_context *cpu = open_cpu();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double on_cpu = value_of(cpu, cases[i].desc, cases[i].pixel);
        expect_near(on_cpu, cases[i].value, 1e-6 * fabs(cases[i].value), cases[i].name);
        expect_near(value_of(((struct harness *)*state)->context, cases[i].desc, cases[i].pixel), on_cpu, 0,
                    cases[i].name);
    }
    vkhist_destroy(cpu);
}

static void every_strategy_derives_what_the_cpu_does(void **state)
{
    struct random random = seeded(1);
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U16, .channels = 3, .width = 301, .height = 9, .pitch = 1811,
                    .selected = 2, .select = {VKHIST_LUMA, VKHIST_MAX_RGB}, .bins = 1000);
    void *samples = random_bytes(&random, (size_t)(desc->pitch * desc->height));
    struct results expected = cpu_results(desc, (struct inputs){.samples = samples});
    on_every_path(*state, *desc, (struct inputs){.samples = samples}, (struct placement){.samples_offset = 3},
                  check_results, &expected);
    free_results(&expected);
    free(samples);
}

static void expect_as_cpu(const struct harness *harness, const vkhist_desc *desc, const void *samples)
{
    struct results expected = cpu_results(desc, (struct inputs){.samples = samples});
    expect_results(results_of(harness->context, desc, (struct inputs){.samples = samples}), &expected,
                   "the device");
    free_results(&expected);
}

static void every_half_has_the_luminance_that_the_cpu_gives(void **state)
{
    struct random random = seeded(2);
    uint16_t(*pixels)[4] = random_bytes(&random, 65536 * sizeof *pixels);
    for (uint32_t i = 0; i < 65536; i++)
        pixels[i][1] = (uint16_t)i;
    expect_as_cpu(*state,
                  VKHIST_DESC(.type = VKHIST_F16, .channels = 4, .width = 65536, .selected = 1,
                              .select = {VKHIST_LUMA}, .flags = VKHIST_STOPS | VKHIST_SKIP_TRANSPARENT,
                              .lo = -20, .hi = 15, .bins = 3000),
                  pixels);
    free(pixels);
}

/* The device estimates these bins with its log2, which is not exact. */
static void floats_beside_each_logarithmic_edge_are_on_their_side(void **state)
{
    static const vkhist_axis axes[] = {
        {256, VKHIST_STOPS | VKHIST_CLAMP, -16, 16, NULL},
        {64, VKHIST_STOPS, -8, 8, NULL},
        {1000, VKHIST_STOPS | VKHIST_CLOSED, -99.5, 99.5, NULL},
        {777, VKHIST_STOPS, 70.1, 80, NULL},
        {3, VKHIST_LOG | VKHIST_CLOSED, 0.999, 1.001, NULL},
        {2000, VKHIST_LOG, 0.3, 1.7, NULL},
        {500, VKHIST_LOG, 1, 1.00001, NULL},
        {100, VKHIST_STOPS, -140, 140, NULL},
    };
    static const int distances[] = {-3000, -300, -40, -9, -2, -1, 0, 1, 2, 9, 40, 300, 3000};
    static const float others[] = {0, -0.0F, -1, NAN, -NAN, INFINITY, -INFINITY, 1e-42F};
    static double edges[2001];
    static float pixels[COUNT_OF(edges) * COUNT_OF(distances) + COUNT_OF(others)][2];
    for (const vkhist_axis *axis = axes; axis < axes + COUNT_OF(axes); axis++) {
        trying("%g to %g", axis->lo, axis->hi);
        expect_ok(vkhist_get_edges(axis, edges, sizeof edges));
        size_t count = 0;
        for (; count < (axis->bins + 1) * COUNT_OF(distances); count++) {
            const float edge = (float)edges[count / COUNT_OF(distances)];
            pixels[count][0] =
                edge + (float)distances[count % COUNT_OF(distances)] * (nextafterf(edge, INFINITY) - edge);
        }
        for (size_t i = 0; i < COUNT_OF(others); i++)
            pixels[count++][0] = others[i];
        for (size_t i = 0; i < count; i++)
            pixels[i][1] = 1;
        expect_as_cpu(*state,
                      VKHIST_DESC(.type = VKHIST_F32, .channels = 2, .width = count, .selected = 1,
                                  .flags = VKHIST_SKIP_TRANSPARENT, .axes = axis),
                      pixels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_pixels_have_their_known_values),
        cmocka_unit_test(every_strategy_derives_what_the_cpu_does),
        cmocka_unit_test(every_half_has_the_luminance_that_the_cpu_gives),
        cmocka_unit_test(floats_beside_each_logarithmic_edge_are_on_their_side),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
