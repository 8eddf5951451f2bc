/* The caller's floating-point mode changes no result, and is as it was afterwards. */
#include "support/bound.h"
#include "support/random.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* C has no call for flush-to-zero or for traps. */
#ifdef __aarch64__
#define FLUSHING (1U << 24)
#define TRAPS 0x1f00U
static uint32_t control_word(void)
{
    uint64_t word = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(word));
    return (uint32_t)word;
}

static void flip_control_bits(uint32_t bits)
{
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)(control_word() ^ bits)));
}
#else
#include <xmmintrin.h>
#define FLUSHING 0x8040U
#define TRAPS _MM_MASK_MASK
static uint32_t control_word(void)
{
    return _mm_getcsr();
}

static void flip_control_bits(uint32_t bits)
{
    _mm_setcsr(_mm_getcsr() ^ bits);
}
#endif

static const struct mode {
    const char *name;
    int rounding;
    uint32_t flipped;
} modes[] = {
    {"the default", FE_TONEAREST, 0},
    {"upward", FE_UPWARD, 0},
    {"downward", FE_DOWNWARD, 0},
    {"towards zero", FE_TOWARDZERO, 0},
    {"flush-to-zero", FE_TONEAREST, FLUSHING},
    {"traps", FE_TONEAREST, TRAPS},
};

enum {
    SAMPLES = 900,
    BINS = 10
};

struct outcome {
    uint64_t even[BINS], log[BINS], luma[BINS];
    vkhist_outside outside;
    vkhist_stats stats, merged;
    vkhist_exposure exposure, recorded_exposure;
    vkhist_range range;
    double edges[BINS + 1], quantile, stops_lo;
    uint8_t pixels[SAMPLES], recorded_pixels[SAMPLES];
    uint32_t table[1 << 17], drawing[20][30];
    char message[sizeof(vkhist_status)];
};

static float samples[SAMPLES];
static uint8_t pixels[SAMPLES];
static const vkhist_metering metering = {.seconds = 0.3F, .low = 0.1F, .high = 0.7F};
static const vkhist_correction correction = {.clip = 3.3};
static const vkhist_transform transform = {.encoding = VKHIST_ENCODE_SRGB, .gains = {0.9F}};
static const vkhist_desc meter = {.type = VKHIST_F32,
                                  .width = SAMPLES,
                                  .operation = VKHIST_EXPOSURE,
                                  .flags = VKHIST_STOPS,
                                  .lo = -7.3,
                                  .hi = 1.1};
static const vkhist_desc clahe = {
    .width = 30, .height = 30, .operation = VKHIST_CLAHE, .tile_columns = 3, .tile_rows = 3};

/* Nothing here may compute with floats: it would trap. */
#define INPUT .samples = samples, .samples_size = sizeof samples

static void call_on_host(vkhist_context *context, struct outcome *to)
{
    expect_ok(vkhist_count(
        context,
        VKHIST_DESC(.type = VKHIST_F32, .width = SAMPLES, .bins = BINS, .hi = 1, .flags = VKHIST_STATS),
        VKHIST_ARRAYS(INPUT, .counts = to->even, .counts_size = sizeof to->even, .outside = &to->outside,
                      .stats = &to->stats, .stats_size = sizeof to->stats)));
    expect_ok(vkhist_count(
        context, VKHIST_DESC(.type = VKHIST_F32, .width = SAMPLES, .bins = BINS, .flags = VKHIST_LOG),
        VKHIST_ARRAYS(INPUT, .counts = to->log, .counts_size = sizeof to->log)));
    expect_ok(vkhist_count(context,
                           VKHIST_DESC(.type = VKHIST_F32, .channels = 3, .width = SAMPLES / 3, .bins = BINS,
                                       .hi = 1, .selected = 1, .select = {VKHIST_LUMA}),
                           VKHIST_ARRAYS(INPUT, .counts = to->luma, .counts_size = sizeof to->luma)));
    expect_ok(vkhist_meter(context, &meter, VKHIST_ARRAYS(INPUT), &metering, &to->exposure));
    expect_ok(vkhist_correct(context, &clahe, VKHIST_ARRAYS(.samples = pixels, .samples_size = SAMPLES),
                             &correction, to->pixels, SAMPLES));
    expect_ok(vkhist_measure(context,
                             VKHIST_DESC(.type = VKHIST_F32, .width = SAMPLES, .operation = VKHIST_EQUALIZE),
                             VKHIST_ARRAYS(INPUT), NULL, to->table, sizeof to->table));
    expect_ok(vkhist_draw(context,
                          VKHIST_DESC(.type = VKHIST_F32, .width = SAMPLES, .transform = &transform,
                                      .operation = VKHIST_DRAW_HISTOGRAM),
                          VKHIST_ARRAYS(INPUT), VKHIST_SCOPE(.width = 30, .height = 20, .gain = 0.7F),
                          to->drawing, sizeof to->drawing));
    to->merged = (vkhist_stats){.count = 7, .min = 0.1, .max = 0.1, .mean = 0.1};
    to->range = vkhist_auto_range(&to->merged, 1, 0);
    expect_ok(vkhist_merge(VKHIST_DESC(.flags = VKHIST_STATS_ONLY),
                           VKHIST_ARRAYS(.stats = &to->merged, .stats_size = sizeof to->merged),
                           VKHIST_ARRAYS(.stats = &to->stats, .stats_size = sizeof to->stats)));
    const vkhist_axis axis = {BINS, VKHIST_LOG, 1e-320, 0.7, NULL};
    expect_ok(vkhist_get_edges(&axis, to->edges, sizeof to->edges));
    expect_ok(vkhist_quantiles(VKHIST_HISTOGRAM(.type = VKHIST_F32, .axis = axis, .counts = to->even),
                               &(double){0.97}, &to->quantile, 1));
    to->stops_lo = info_of(context, &meter).axes[0].lo;
    const vkhist_status refusal =
        vkhist_get_info(context, VKHIST_DESC(.lo = 0.1, .hi = NAN), &(vkhist_info){0});
    memcpy(to->message, refusal.message, strlen(refusal.message));
}

/* Returns the control word, with its status flags. */
static uint32_t enter(const struct mode *mode)
{
    trying("%s", mode->name);
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(mode->rounding);
    flip_control_bits(mode->flipped);
    return control_word();
}

static void leave(const struct mode *mode, uint32_t entered)
{
    const uint32_t word = control_word();
    const int rounding = fegetround();
    const int raised = fetestexcept(FE_ALL_EXCEPT);
    fesetenv(FE_DFL_ENV);
    assert_int_equal(word, entered);
    assert_int_equal(rounding, mode->rounding);
    assert_int_equal(raised, 0);
}

/* The app's own Vulkan calls are made in the default mode. */
static void record(const struct harness *harness, const struct mode *mode, struct outcome *to)
{
    struct harness_buffer floats = buffer_with(harness, samples, sizeof samples);
    struct harness_buffer bytes = buffer_with(harness, pixels, SAMPLES);
    struct harness_buffer output = buffer_with(harness, NULL, SAMPLES);
    struct harness_buffer exposure =
        buffer_with(harness, &(vkhist_exposure){1, 1, 1, 1}, sizeof to->exposure);
    struct harness_buffer counts = buffer_with(harness, NULL, 1 << 16);
    vkhist_binding *bindings[2];
    assert_true(harness_begin(harness));
    const uint32_t entered = enter(mode);
    expect_ok(
        plan_and_bind(harness->context, &meter,
                      VKHIST_BUFFERS(.samples = harness_whole(&floats), .exposure = harness_whole(&exposure),
                                     .counts = {counts.handle, 0, 1 << 15}),
                      &bindings[0]));
    expect_ok(plan_and_bind(harness->context, &clahe,
                            VKHIST_BUFFERS(.samples = harness_whole(&bytes), .output = harness_whole(&output),
                                           .counts = {counts.handle, 1 << 15, 1 << 15}),
                            &bindings[1]));
    expect_ok(vkhist_record_exposure(bindings[0], harness->cmd, &metering));
    expect_ok(vkhist_record_correction(bindings[1], harness->cmd, &correction));
    leave(mode, entered);
    assert_true(harness_run(harness));
    memcpy(&to->recorded_exposure, exposure.mapped, sizeof to->exposure);
    memcpy(to->recorded_pixels, output.mapped, SAMPLES);
    vkhist_binding_destroy(bindings[0]);
    vkhist_binding_destroy(bindings[1]);
    struct harness_buffer *buffers[] = {&floats, &bytes, &output, &exposure, &counts};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        harness_buffer_destroy(harness, buffers[i]);
}

/* `harness` is NULL for the CPU. */
static void expect_alike_in_every_mode(const struct harness *harness)
{
    struct random random = seeded(1);
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t tenths = i / 3 % 11;
        samples[i] = (float)tenths / 10;
        pixels[i] = (uint8_t)next_below(&random, 90);
    }
    samples[0] = -1e-40F;
    samples[1] = NAN;
    samples[2] = 1e-42F;
    struct outcome *outcomes = allocate(COUNT_OF(modes) * sizeof *outcomes);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (i != 0 && harness && !in_part(i))
            continue;
        const uint32_t entered = enter(&modes[i]);
        vkhist_context *context = harness ? open_gpu(NULL) : open_cpu();
        call_on_host(context, &outcomes[i]);
        vkhist_destroy(context);
        leave(&modes[i], entered);
        if (harness)
            record(harness, &modes[i], &outcomes[i]);
        expect_outside(outcomes[i].outside, (vkhist_outside){.below = 1, .above = 81, .nan = 1}, 0,
                       modes[i].name);
        assert_memory_equal(&outcomes[i], &outcomes[0], sizeof *outcomes);
    }
    free(outcomes);
}

static void on_the_cpu(void **state)
{
    (void)state;
    expect_alike_in_every_mode(NULL);
}

static void on_a_device(void **state)
{
    expect_alike_in_every_mode(*state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_cpu),
        cmocka_unit_test(on_a_device),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
