/* Bottom-up rows, planes, alpha first and packed pixels give what the same picture gives when it lies
 * plainly. */
#include "support/corrected.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 101
#define HEIGHT 13
#define IMAGES 2
#define PIXELS ((size_t)WIDTH * HEIGHT * IMAGES)

struct twins {
    vkhist_desc plain, other;
    size_t size; /* of the plain one's samples */
};

static size_t flipped(const vkhist_desc *desc, size_t pixel)
{
    const size_t row = pixel / WIDTH % HEIGHT;
    return desc->flags & VKHIST_BOTTOM_UP ? pixel + (HEIGHT - 1 - row) * WIDTH - row * WIDTH : pixel;
}

/* The caller frees it. */
static uint8_t *laid_out(const struct twins *twins, const uint8_t *plain)
{
    const size_t size = vkhist_type_size(twins->plain.type);
    const size_t channels = twins->plain.channels;
    const size_t page = (size_t)WIDTH * HEIGHT;
    const vkhist_layout layout = twins->other.layout;
    uint8_t *other = allocate(twins->size);
    for (size_t i = 0; i < PIXELS * channels; i++) {
        const size_t pixel = flipped(&twins->other, i / channels);
        const size_t channel = i % channels;
        const size_t place =
            layout == VKHIST_PLANAR
                ? (pixel / page * channels + channel) * page + pixel % page
                : pixel * channels + (layout == VKHIST_ALPHA_FIRST ? (channel + 1) % 4 : channel);
        if (layout == VKHIST_RGB10_A2)
            ((uint32_t *)(void *)other)[pixel] |= (uint32_t)((const uint16_t *)(const void *)plain)[i]
                                                  << 10 * channel;
        else
            memcpy(other + place * size, plain + i * size, size);
    }
    return other;
}

/* Packed pixels have a plain twin of 10 bits in u16. */
static struct twins twins_of(vkhist_desc desc)
{
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.images = IMAGES;
    struct twins twins = {desc, desc, 0};
    twins.plain.layout = VKHIST_INTERLEAVED;
    twins.plain.flags &= ~VKHIST_BOTTOM_UP;
    if (desc.layout == VKHIST_RGB10_A2) {
        twins.plain.type = VKHIST_U16;
        twins.plain.channels = 4;
        twins.plain.bits = 10;
    }
    for (uint32_t i = 0; desc.layout == VKHIST_ALPHA_FIRST && i < desc.selected; i++)
        twins.other.select[i] = desc.select[i] < 4 ? (uint8_t)((desc.select[i] + 1) % 4) : desc.select[i];
    twins.size = PIXELS * twins.plain.channels * vkhist_type_size(twins.plain.type);
    return twins;
}

static uint8_t *samples_for(const struct twins *twins, uint64_t seed)
{
    uint8_t *bytes = dull_noise(seed, twins->size);
    for (size_t i = 0; twins->other.layout == VKHIST_RGB10_A2 && i < 4 * PIXELS; i++)
        ((uint16_t *)(void *)bytes)[i] &= i % 4 == 3 ? 3 : 1023;
    /* Floats from 1/8 to 2 or so. */
    for (size_t i = 0, size = vkhist_type_size(twins->plain.type);
         twins->plain.type >= VKHIST_F16 && i < twins->size; i += size)
        bytes[i + size - 1] = (uint8_t)(size == 2 ? 0x30 | bytes[i] % 16 : 0x3e | bytes[i] % 2);
    return bytes;
}

static void check_same(struct results got, const void *expected)
{
    expect_results(got, expected, "in its layout");
}

#define WITH_LUMA .selected = 4, .select = {VKHIST_RED, 1, VKHIST_LUMA, VKHIST_MIN_RGB}

static void counts_are_those_of_the_plain_picture(void **state)
{
    static const vkhist_desc cases[] = {
        {.channels = 3, .flags = VKHIST_BOTTOM_UP, .region = {3, 1, 90, 7}},
        {.type = VKHIST_U16,
         .channels = 1,
         .bins = 99,
         .flags = VKHIST_BOTTOM_UP | VKHIST_MASKED,
         .tile_columns = 2,
         .tile_rows = 3},
        {.layout = VKHIST_PLANAR, .channels = 3, WITH_LUMA},
        {.layout = VKHIST_PLANAR,
         .type = VKHIST_F16,
         .channels = 4,
         .flags = VKHIST_STATS | VKHIST_BOTTOM_UP | VKHIST_SKIP_TRANSPARENT,
         .region = {1, 2, 99, 9}},
        {.layout = VKHIST_PLANAR,
         .type = VKHIST_F32,
         .channels = 2,
         .bins = 20,
         .hi = 2,
         .flags = VKHIST_JOINT},
        {.layout = VKHIST_ALPHA_FIRST,
         .channels = 4,
         .flags = VKHIST_BGR | VKHIST_SKIP_TRANSPARENT,
         .selected = 4,
         .select = {VKHIST_RED, 1, VKHIST_LUMA, 3}},
        {.layout = VKHIST_ALPHA_FIRST, .type = VKHIST_F32, .channels = 4, .hi = 2, WITH_LUMA},
        {.layout = VKHIST_RGB10_A2, .flags = VKHIST_SKIP_TRANSPARENT},
        {.layout = VKHIST_RGB10_A2, .flags = VKHIST_BGR | VKHIST_LINEAR | VKHIST_SRGB, .hi = 1, WITH_LUMA},
    };
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        const struct twins twins = twins_of(cases[seed]);
        uint8_t *plain = samples_for(&twins, seed);
        uint8_t *other = laid_out(&twins, plain);
        uint8_t masks[2][PIXELS];
        for (size_t i = 0; i < PIXELS; i++)
            masks[0][i] = masks[1][flipped(&twins.other, i)] = i % 7 < 4;
        const bool is_masked = twins.plain.flags & VKHIST_MASKED;
        struct results expected =
            cpu_results(&twins.plain, (struct inputs){plain, is_masked ? masks[0] : NULL, NULL});
        on_every_path(*state, twins.other, (struct inputs){other, is_masked ? masks[1] : NULL, NULL},
                      (struct placement){.samples_offset = seed}, check_same, &expected);
        free_results(&expected);
        free(other);
        free(plain);
    }
}

static void corrections_keep_the_layout(void **state)
{
    static const vkhist_desc cases[] = {
        {.channels = 3,
         .flags = VKHIST_BOTTOM_UP,
         .operation = VKHIST_CLAHE,
         .tile_columns = 3,
         .tile_rows = 2},
        {.channels = 1, .flags = VKHIST_BOTTOM_UP, .operation = VKHIST_EQUALIZE},
        {.layout = VKHIST_PLANAR, .channels = 3, .operation = VKHIST_EQUALIZE},
        {.layout = VKHIST_PLANAR,
         .type = VKHIST_F16,
         .channels = 4,
         .flags = VKHIST_BOTTOM_UP,
         .operation = VKHIST_CLAHE},
        {.layout = VKHIST_ALPHA_FIRST,
         .channels = 4,
         .flags = VKHIST_PER_CHANNEL,
         .operation = VKHIST_LEVELS},
        {.layout = VKHIST_ALPHA_FIRST, .type = VKHIST_F32, .channels = 4, .operation = VKHIST_EQUALIZE},
        {.layout = VKHIST_RGB10_A2, .flags = VKHIST_SKIP_TRANSPARENT, .operation = VKHIST_CLAHE},
    };
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        const struct twins twins = twins_of(cases[seed]);
        uint8_t *plain = samples_for(&twins, seed);
        const struct job plain_job = job_of(twins.plain, (vkhist_correction){0}, plain, twins.size);
        uint8_t *corrected = corrected_on_cpu(&plain_job);
        uint8_t *other = laid_out(&twins, plain);
        uint8_t *expected = laid_out(&twins, corrected);
        const struct job job = job_of(twins.other, plain_job.correction, other,
                                      twins.size >> (twins.other.layout == VKHIST_RGB10_A2));
        assert_memory_not_equal(other, expected, job.size);
        expect_on_every_path(*state, &job, expected);
        free(expected);
        free(other);
        free(corrected);
        free(plain);
    }
}

static void channels_come_in_their_order_in_memory(void **state)
{
    (void)state;
    static const uint8_t argb[] = {3, 0, 1, 2};
    static const uint8_t planes[] = {3, 9, 9, 0, 9, 9, 1, 9, 9, 2};
    static const uint64_t expected[] = {0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    struct results got[] = {
        cpu_results(VKHIST_DESC(.channels = 4, .width = 1, .hi = 4, .layout = VKHIST_ALPHA_FIRST),
                    (struct inputs){.samples = argb}),
        cpu_results(
            VKHIST_DESC(.channels = 4, .width = 1, .hi = 4, .layout = VKHIST_PLANAR, .plane_pitch = 3),
            (struct inputs){.samples = planes})};
    assert_int_equal(got[1].info.samples_size, sizeof planes);
    for (size_t i = 0; i < COUNT_OF(got); i++) {
        assert_memory_equal(got[i].arrays.counts, expected, sizeof expected);
        free_results(&got[i]);
    }
}

static void a_bad_layout_is_refused(void **state)
{
    static const struct {
        vkhist_desc desc;
        const char *words;
    } cases[] = {
        {{.layout = 4}, "desc.layout is 4"},
        {{.layout = VKHIST_ALPHA_FIRST, .channels = 3}, "needs 4"},
        {{.layout = VKHIST_RGB10_A2, .channels = 4}, "VKHIST_RGB10_A2 gives"},
        {{.layout = VKHIST_PLANAR, .channels = 2, .type = VKHIST_F64}, "f64"},
        {{.layout = VKHIST_PLANAR, .channels = 2, .width = 4, .plane_pitch = 3}, "desc.plane_pitch is 3"},
        {{.plane_pitch = 3}, "not VKHIST_PLANAR"},
        {{.flags = VKHIST_BOTTOM_UP, .ycbcr = VKHIST_NV12}, "VKHIST_BOTTOM_UP"},
    };
    vkhist_context *context = ((struct harness *)*state)->context;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_get_info(context, &cases[i].desc, &(vkhist_info){0}), VKHIST_INVALID,
                     cases[i].words);
    uint64_t counts[512];
    expect_error(vkhist_count(context, VKHIST_DESC(.layout = VKHIST_PLANAR, .channels = 2, .width = 4),
                              VKHIST_ARRAYS(.samples = "1234567", .samples_size = 7, .counts = counts,
                                            .counts_size = sizeof counts)),
                 VKHIST_INVALID, "spans 8 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_are_those_of_the_plain_picture),
        cmocka_unit_test(corrections_keep_the_layout),
        cmocka_unit_test(channels_come_in_their_order_in_memory),
        cmocka_unit_test(a_bad_layout_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
