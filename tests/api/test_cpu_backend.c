/* The CPU backend against the reference, at sizes that take its threads and each of its loops. */
#include "support/corrected.h"
#include "support/mixes.h"
#include "support/values.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t thread_counts[] = {1, 2, 7};

struct contexts {
    vkhist_context *each[COUNT_OF(thread_counts)];
};

/* They serve every test, so a call also meets what those before it have left. */
static int open_contexts(void **state)
{
    struct contexts *contexts = *state = allocate(sizeof *contexts);
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++)
        contexts->each[i] =
            open_with(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU, .max_threads = thread_counts[i]));
    return 0;
}

static int close_contexts(void **state)
{
    struct contexts *contexts = *state;
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++)
        vkhist_destroy(contexts->each[i]);
    free(contexts);
    return 0;
}

static void expect_one_result(const struct contexts *contexts, const vkhist_desc *desc, struct inputs inputs)
{
    struct results expected = cpu_results(desc, inputs);
    struct results first = results_of(contexts->each[0], desc, inputs);
    for (size_t i = 1; i < COUNT_OF(thread_counts); i++) {
        struct results got = results_of(contexts->each[i], desc, inputs);
        assert_memory_equal(got.arrays.stats, first.arrays.stats, got.arrays.stats_size);
        expect_results(got, &expected, "several threads");
    }
    expect_results(first, &expected, "one thread");
    free_results(&expected);
}

static void any_mix_gives_the_same_bits_on_any_number_of_threads(void **state)
{
    EACH_SEED (seed, 0, 300) {
        struct random random = seeded(seed);
        struct mix *mix = seed % 6 ? new_mix(&random, 150, 90) : new_mix(&random, 1200, 120);
        expect_one_result(*state, &mix->desc, (struct inputs){mix->samples, mix->mask, mix->weights});
        free_mix(mix);
    }
}

/* Stretches of every length: of one byte or pixel repeated, of noise, of noise in 12 bits, and of zeros. */
static unsigned char *patchwork(struct random *random, size_t size, size_t pixel_size)
{
    unsigned char *bytes = random_bytes(random, size);
    if (pixel_size == 0)
        fail_with("a pixel has no bytes");
    for (size_t at = 0; at < size;) {
        const uint32_t kind = next_below(random, 5);
        for (size_t left = next_below(random, 2U << next_below(random, 14)); left != 0 && at < size;
             left--, at++) {
            if (kind == 0 || (kind == 1 && at % pixel_size == pixel_size - 1))
                bytes[at] = at < pixel_size ? 255 : bytes[at - pixel_size];
            else if (kind > 1 && kind != 4)
                bytes[at] &= kind == 2 ? 0 : at % 2 ? 0x0f : 0xff;
        }
    }
    return bytes;
}

static vkhist_desc random_picture(struct random *random, vkhist_type type)
{
    vkhist_desc desc = *VKHIST_DESC(.type = type, .channels = 1 + next_below(random, 4));
    desc.width = 1 + next_below(random, one_in(random, 4) ? 40 : 1400);
    desc.height = 1 + next_below(random, one_in(random, 4) ? 9 : 200);
    desc.images = one_in(random, 5) ? 3 : 1;
    desc.pitch = desc.width * desc.channels * vkhist_type_size(type) + (one_in(random, 2) ? 0 : 5);
    desc.flags = (one_in(random, 3) ? VKHIST_MASKED : 0) | (one_in(random, 4) ? VKHIST_SKIP_TRANSPARENT : 0);
    desc.luma = (vkhist_luma)next_below(random, 3);
    if (type <= VKHIST_U16 && one_in(random, 3))
        desc.bits = 8 * vkhist_type_size(type) - next_below(random, 7);
    return desc;
}

static void pictures_with_flat_areas_masks_and_derived_values(void **state)
{
    static const vkhist_type types[] = {VKHIST_U8, VKHIST_U8, VKHIST_U16, VKHIST_U16, VKHIST_F16, VKHIST_F32};
    EACH_SEED (seed, 0, 180) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_picture(&random, types[next_below(&random, COUNT_OF(types))]);
        desc.selected = one_in(&random, 2) ? 0 : 1 + next_below(&random, 4);
        for (uint32_t i = 0; i < desc.selected; i++)
            desc.select[i] =
                (uint8_t)(one_in(&random, 2) ? i % desc.channels
                                             : VKHIST_LUMA + next_below(&random, desc.channels < 3 ? 2 : 4));
        if (desc.type <= VKHIST_U16 && one_in(&random, 4))
            desc.flags |= VKHIST_LINEAR | (one_in(&random, 2) ? VKHIST_SRGB : 0);
        desc.flags |= one_in(&random, 4) ? VKHIST_STATS : 0;
        desc.hi = desc.type > VKHIST_U16 || desc.flags & VKHIST_LINEAR;
        const size_t size = (size_t)(desc.pitch * desc.height * desc.images);
        unsigned char *samples =
            patchwork(&random, size, (size_t)desc.channels * vkhist_type_size(desc.type));
        unsigned char *mask = desc.flags & VKHIST_MASKED ? patchwork(&random, size, 1) : NULL;
        expect_one_result(*state, &desc, (struct inputs){samples, mask, NULL});
        free(samples);
        free(mask);
    }
}

/* Large enough for one thread to count them in pairs, and for two. */
static void bytes_that_are_smooth_in_places(void **state)
{
    EACH_SEED (seed, 0, 10) {
        struct random random = seeded(seed);
        vkhist_desc desc = *VKHIST_DESC(.type = seed == 9 ? VKHIST_S8 : VKHIST_U8, .channels = 1 + seed % 4,
                                        .width = 1001, .height = 540);
        desc.pitch = desc.width * desc.channels + seed % 3;
        desc.selected = seed == 6 || seed == 7;
        desc.select[0] = desc.selected ? VKHIST_LUMA : 0;
        const size_t size = (size_t)(desc.pitch * desc.height);
        unsigned char *samples = patchwork(&random, size, desc.channels);
        for (size_t i = 0; i < size; i++)
            samples[i] = (unsigned char)(i / 9999 % 3 ? samples[i] % 16 + i / 777 +
                                                            60 * (i % desc.pitch % desc.channels)
                                                      : samples[i]);
        expect_one_result(*state, &desc, (struct inputs){.samples = samples});
        free(samples);
    }
}

static void every_correction_gives_the_references_pixels_also_in_place(void **state)
{
    const struct contexts *contexts = *state;
    EACH_SEED (seed, 0, 120) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_picture(&random, one_in(&random, 2) ? VKHIST_U8 : VKHIST_U16);
        desc.operation =
            one_in(&random, 3) ? VKHIST_CLAHE : (vkhist_operation)(VKHIST_EQUALIZE + next_below(&random, 5));
        if (desc.operation == VKHIST_CLAHE) {
            desc.tile_columns = next_below(&random, 12);
            desc.tile_rows = next_below(&random, 12);
        }
        desc.selected = desc.channels >= 3 && one_in(&random, 3);
        desc.select[0] = !desc.selected ? 0 : one_in(&random, 2) ? 1 : VKHIST_MAX_RGB;
        const size_t size = (size_t)(desc.pitch * desc.height * desc.images);
        const size_t values = info_of(contexts->each[0], &desc).bins;
        uint64_t *target = allocate(values * sizeof *target);
        for (size_t i = 0; i < values; i++)
            target[i] = next_below(&random, 1 + i % 300);
        uint8_t *samples =
            one_in(&random, 2) ? dull_noise(seed, size) : patchwork(&random, size, desc.channels);
        uint8_t *mask = desc.flags & VKHIST_MASKED ? patchwork(&random, size, 1) : NULL;
        const struct job job = {desc,
                                {.shadows = 0.01, .target = target, .target_size = values * sizeof *target},
                                samples,
                                mask,
                                size};
        uint8_t *expected = corrected_on_cpu(&job);
        expect_ok(vkhist_correct(
            contexts->each[seed % COUNT_OF(thread_counts)], &desc,
            VKHIST_ARRAYS(.samples = samples, .samples_size = size, .mask = mask, .mask_size = size),
            &job.correction, samples, size));
        for (size_t at = 0; at < size; at += desc.pitch)
            expect_bytes(samples + at, expected + at,
                         desc.width * desc.channels * vkhist_type_size(desc.type), "in place");
        free(expected);
        free(mask);
        free(samples);
        free(target);
    }
}

static void rows_of_one_pixel(void **state)
{
    EACH_SEED (seed, 0, 60) {
        struct random random = seeded(seed);
        vkhist_desc desc = *VKHIST_DESC(.type = (vkhist_type)next_below(&random, TYPES),
                                        .channels = 1 + next_below(&random, 4), .width = 1 + seed % 2,
                                        .height = 1 + next_below(&random, 40000), .bins = 77, .lo = -9,
                                        .hi = 200, .tile_columns = 1 + seed % 2, .pitch = 64 + seed % 7);
        desc.flags = (seed % 5 ? 0 : VKHIST_MASKED) | (seed % 3 ? 0 : VKHIST_BOTTOM_UP);
        desc.weights = seed % 4 < 2 ? VKHIST_UNWEIGHTED : VKHIST_WEIGHTS_U16;
        desc.weights_pitch = desc.weights ? 6 : 0;
        uint8_t *bytes = random_bytes(&random, desc.pitch * desc.height);
        expect_one_result(*state, &desc,
                          (struct inputs){bytes, seed % 5 ? NULL : bytes, desc.weights ? bytes : NULL});
        free(bytes);
    }
}

static void sums_of_doubles_are_rounded_once(void **state)
{
    static const struct {
        double weights[4], sum, squares;
    } cases[] = {
        {{1e300, 1, -1e300}, 1, INFINITY},
        {{0x1p53, 1, 0x1p-900}, 0x1p53 + 2, 0x1p106},
        {{0x1p53, 1}, 0x1p53, 0x1p106},
        {{-0x1p53, -3}, -0x1p53 - 4, 0x1p106},
        {{DBL_MAX, DBL_MAX, -DBL_MAX}, DBL_MAX, INFINITY},
        {{0x1p-1074, 0x1p-1073}, 0x3p-1074, 0},
        {{0x1p-538, 0x1p-538}, 0x1p-537, 0},
        {{0x1p-538, 0x1p-538, 0x1p-600}, 0x1p-537, 0x1p-1074},
        {{0x1.fffffffffffffp0, -1}, 0x1.ffffffffffffep-1, 0x1.3ffffffffffffp2},
        {{INFINITY, 1, -INFINITY}, NAN, INFINITY},
        {{-INFINITY, 1}, -INFINITY, INFINITY},
        {{NAN, 1}, NAN, NAN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("case %zu", i);
        struct results got = results_of(((struct contexts *)*state)->each[0],
                                        VKHIST_DESC(.width = 4, .bins = 1, .weights = VKHIST_WEIGHTS_F64),
                                        (struct inputs){"abcd", NULL, cases[i].weights});
        expect_near(got.arrays.sums->sumw, cases[i].sum, 0, "the sum");
        expect_near(got.arrays.sums->sumw2, cases[i].squares, 0, "the sum of squares");
        free_results(&got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_gives_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(pictures_with_flat_areas_masks_and_derived_values),
        cmocka_unit_test(bytes_that_are_smooth_in_places),
        cmocka_unit_test(every_correction_gives_the_references_pixels_also_in_place),
        cmocka_unit_test(rows_of_one_pixel),
        cmocka_unit_test(sums_of_doubles_are_rounded_once),
    };
    return cmocka_run_group_tests(tests, open_contexts, close_contexts);
}
