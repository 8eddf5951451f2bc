/* Every strategy against the CPU reference, through the blocking call. */
#include "support/random.h"
#include "support/support.h"

#include <stdlib.h>

static void run_random_problems(vkhist_context *context, uint64_t first_seed, uint64_t count)
{
    for (uint64_t seed = first_seed; seed < first_seed + costly_seeds(count); seed++) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_desc(&random, seed % 4 ? 2000 : 300000, 40000);
        if (!desc_in_part(&desc))
            continue;
        size_t size = (size_t)info_of(context, &desc).samples_size;
        size_t offset = next_below(&random, 16);
        unsigned char *memory = allocate(offset + size);
        random_samples(&random, &desc, memory + offset, size);
        expect_all_strategies(context, desc, memory + offset);
        free(memory);
    }
}

static void random_problems_match_the_reference(void **state)
{
    run_random_problems(*state, 0, 300);
}

static void random_problems_match_at_the_least_that_vulkan_promises(void **state)
{
    (void)state;
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_workgroup_size = 128, .max_shared_size = 16384));
    assert_int_equal(facts_of(context).max_workgroup_size, 128);
    assert_int_equal(facts_of(context).shared_size, 16384);
    run_random_problems(context, 1000, 40);
    vkhist_destroy(context);
}

static void every_short_length_is_counted_whole(void **state)
{
    struct random random = seeded(1);
    unsigned char samples[70 * 4 * VKHIST_MAX_CHANNELS];
    for (vkhist_type type = VKHIST_U8; type <= VKHIST_U32; type++) {
        for (uint32_t channels = 1; channels <= VKHIST_MAX_CHANNELS; channels++) {
            vkhist_desc desc =
                *VKHIST_DESC(.type = type, .channels = channels, .bins = 64, .hi = type_max(type));
            random_samples(&random, &desc, samples, sizeof samples);
            for (desc.width = 0; desc.width <= 70 && desc_in_part(&desc);
                 desc.width += desc.width < 18 ? 1 : 13) {
                trying("%zu pixels of %u channels, type %d", (size_t)desc.width, channels, type);
                expect_all_strategies(*state, desc, samples);
            }
        }
    }
}

enum {
    SAMPLES = 3 << 19,
    MANY_BINS = 1 << 20
};

static uint32_t all_distinct_then_one(uint32_t i)
{
    return i < MANY_BINS ? i : 777777;
}

/* Far more keys than the cache has slots, so that many share one, and each comes again and again. */
static uint32_t recurring_keys(uint32_t i)
{
    return i * 7 % 20011 * 52;
}

static uint32_t same_low_bits(uint32_t i)
{
    return i % 16 << 16;
}

static uint32_t one_value(uint32_t i)
{
    (void)i;
    return MANY_BINS - 1;
}

static uint32_t runs_of_every_length(uint32_t i)
{
    return i / (1 + i / 4096);
}

static uint32_t all_outside(uint32_t i)
{
    return i % 3 ? UINT32_MAX - i : MANY_BINS;
}

static void inputs_that_strain_a_strategy_match_the_reference(void **state)
{
    const struct {
        const char *name;
        uint32_t (*value)(uint32_t i);
    } cases[] = {
        {"a full cache, then a hot bin", all_distinct_then_one},
        {"keys that collide in the cache", recurring_keys},
        {"keys with the same low bits", same_low_bits},
        {"one value", one_value},
        {"runs", runs_of_every_length},
        {"nothing inside the range", all_outside},
    };
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        for (uint32_t i = 0; i < SAMPLES; i++)
            samples[i] = cases[c].value(i);
        for (uint32_t channels = 1; channels <= 3; channels += 2) {
            trying("%s, %u channels", cases[c].name, channels);
            vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_U32, .channels = channels, .bins = MANY_BINS,
                                            .hi = MANY_BINS, .width = SAMPLES / channels);
            expect_all_strategies(*state, desc, samples);
            desc.bins = 128;
            expect_all_strategies(*state, desc, samples);
        }
    }
    free(samples);
}

/* Large enough that every invocation goes round the loop with several loads in flight. */
static void large_images_match_the_reference(void **state)
{
    (void)state;
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.chunk_size = 1 << 25));
    const size_t size = 24 << 20;
    unsigned char *samples = allocate(size);
    struct random random = seeded(2);
    for (size_t i = 0; i < size; i++)
        samples[i] = (unsigned char)(next_below(&random, 128) + i % 12 * 11);
    for (uint32_t channels = 1; channels <= VKHIST_MAX_CHANNELS; channels++) {
        trying("%u channels", channels);
        vkhist_desc desc = *VKHIST_DESC(.channels = channels, .width = size / channels - 1);
        expect_reference(count_with(context, &desc, samples), &desc, samples);
        desc = *VKHIST_DESC(.type = VKHIST_U16, .channels = channels, .bins = 1000,
                            .width = size / 2 / channels - 1);
        expect_reference(count_with(context, &desc, samples), &desc, samples);
    }
    free(samples);
    vkhist_destroy(context);
}

/* The counters of one word take turns, so that one wraps while another's carry is passing through it. There
 * are too many such words for the hot-key cache. */
static void packed_counters_of_every_width_wrap_together(void **state)
{
    (void)state;
    static const uint32_t bins_for_8_to_1_bits[] = {11000, 14000, 16500, 22000, 28000, 45000, 90000};
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.max_shared_size = 16384));
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    struct random random = seeded(3);
    for (uint32_t i = 0, first = 0; i < SAMPLES; i++) {
        first = i % 32 == 0 ? (uint32_t)(next_below(&random, 6) * 960 + next_below(&random, 32)) : first;
        samples[i] = first + 32 * (uint32_t)next_below(&random, 10);
    }
    for (size_t i = 0; i < COUNT_OF(bins_for_8_to_1_bits); i++) {
        const uint32_t bins = bins_for_8_to_1_bits[i];
        const vkhist_desc desc = {.type = VKHIST_U32,
                                  .bins = bins,
                                  .hi = bins,
                                  .width = SAMPLES,
                                  .strategy = VKHIST_STRATEGY_PACKED};
        trying("%u bins", bins);
        expect_reference(count_with(context, &desc, samples), &desc, samples);
    }
    free(samples);
    vkhist_destroy(context);
}

static void private_takes_bins_until_shared_memory_is_full(void **state)
{
    uint16_t samples[5000];
    uint32_t most = facts_of(*state).shared_size / 4;
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_U16, .bins = most, .lo = 1, .hi = most + 1,
                                    .width = COUNT_OF(samples), .strategy = VKHIST_STRATEGY_PRIVATE);
    for (uint32_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)(i % 2 ? i : most + 3 - i / 2);
    expect_reference(count_with(*state, &desc, samples), &desc, samples);
    desc.bins++;
    vkhist_info info = {0};
    expect_error(vkhist_get_info(*state, &desc, &info), VKHIST_UNSUPPORTED, "shared memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_problems_match_the_reference),
        cmocka_unit_test(random_problems_match_at_the_least_that_vulkan_promises),
        cmocka_unit_test(every_short_length_is_counted_whole),
        cmocka_unit_test(inputs_that_strain_a_strategy_match_the_reference),
        cmocka_unit_test(large_images_match_the_reference),
        cmocka_unit_test(packed_counters_of_every_width_wrap_together),
        cmocka_unit_test(private_takes_bins_until_shared_memory_is_full),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
