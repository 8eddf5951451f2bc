/* Inputs that make narrow counters wrap, and the partition's rows and queues overflow. They are recorded
 * whole and are large, so that each workgroup of a large GPU gets enough of them too. */
#include "interface/count.h"
#include "support/random.h"
#include "support/recorded.h"

#include <stdlib.h>

enum {
    SAMPLES = 6 << 20,
    BURST = 1 << 16
};

/* The least device's partition holds half a million keys. */
static uint32_t share_of(const struct harness *harness, uint32_t bins)
{
    return harness->facts.max_workgroup_size < 256 || harness->facts.shared_size < 32768 ? bins / 2 : bins;
}

static void expect_exact(const struct harness *harness, vkhist_strategy strategy, uint32_t channels,
                         uint32_t bins, const uint32_t *samples)
{
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_U32, .channels = channels, .bins = bins, .hi = bins,
                                          .width = SAMPLES / channels, .strategy = strategy);
    expect_reference(count_recorded(harness, harness->context, desc, samples, (struct placement){0}), desc,
                     samples);
}

/* Noise keeps the hot-key cache full, so each burst's hot keys get past it. They are KEY_BLOCK apart, which
 * makes them neighbours in a word; every other burst has the last bins and the one above, which end the last
 * word.
 */
static void fill_with_bursts(uint32_t *samples, uint32_t bins, struct random *random)
{
    uint32_t top = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        if (i % BURST == 0)
            top = i / BURST % 2 ? bins + 1 - next_below(random, 3) : next_below(random, bins);
        uint32_t draw = next_below(random, 8);
        samples[i] = draw < 3 ? top - draw * KEY_BLOCK : next_below(random, bins);
    }
}

/* For any size of shared memory, these bins take every width from 8 bits to none. */
static void counters_of_every_width_wrap_exactly(void **state)
{
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    const uint32_t shared_size = facts_of(((const struct harness *)*state)->context).shared_size;
    uint64_t width = 0;
    for (uint32_t bins = shared_size / 3 * 2; bins < 16 * shared_size; bins *= 2) {
        if (!in_part(width++))
            continue;
        struct random random = seeded(bins);
        fill_with_bursts(samples, bins, &random);
        expect_exact(*state, VKHIST_STRATEGY_PACKED, 1, bins, samples);
    }
    free(samples);
}

static void counters_of_several_channels_wrap_exactly(void **state)
{
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    struct random random = seeded(1);
    fill_with_bursts(samples, 16384, &random);
    expect_exact(*state, VKHIST_STRATEGY_PACKED, 3, 16384, samples);
    expect_exact(*state, VKHIST_STRATEGY_PACKED, 4, 16384, samples);
    free(samples);
}

static void rows_that_overflow_lose_nothing(void **state)
{
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    struct random random = seeded(2);
    const uint32_t bins = share_of(*state, 300000);
    fill_with_bursts(samples, bins, &random);
    expect_exact(*state, VKHIST_STRATEGY_PARTITION, 1, bins, samples);
    expect_exact(*state, VKHIST_STRATEGY_PARTITION, 3, bins, samples);
    free(samples);
}

/* Far more keys than the hot-key cache holds, in one bucket. Which keys share one depends on the number of
 * buckets.
 */
static void queues_that_fill_lose_nothing(void **state)
{
    const uint32_t bins = share_of(*state, 1000000);
    uint32_t *samples = allocate(sizeof(uint32_t[SAMPLES]));
    for (uint32_t bucket_bits = 7; bucket_bits <= 8; bucket_bits++) {
        struct random random = seeded(bucket_bits);
        for (uint32_t i = 0; i < SAMPLES; i++) {
            uint32_t run = next_below(&random, bins >> bucket_bits);
            uint32_t start = (run + 1) * BUCKET_HASH_MULTIPLIER >> (32 - bucket_bits);
            samples[i] = run << bucket_bits | (5 - start) % (1U << bucket_bits);
        }
        expect_exact(*state, VKHIST_STRATEGY_PARTITION, 1, bins, samples);
    }
    free(samples);
}

/* A vector of equal samples has a key of its own in the hot-key cache, apart from the same value among
 * others. */
static void flat_vectors_count_for_all_their_samples(void **state)
{
    const struct harness *harness = *state;
    const size_t size = sizeof(uint32_t[SAMPLES]);
    unsigned char *samples = allocate(size);
    for (vkhist_type type = VKHIST_U8; type <= VKHIST_U32; type++) {
        if (!in_part(type))
            continue;
        struct random random = seeded(type);
        const uint32_t step = vkhist_type_size(type);
        uint32_t value = 0;
        for (size_t at = 0; at < size; at++) {
            if (at % step == 0 && next_below(&random, 24) < step)
                value = next_below(&random, next_below(&random, 2) ? 70000 : 4000);
            samples[at] = (unsigned char)(value >> at % step * 8);
        }
        /* Packed counters of 4 bits, which take a whole vector of u16 or u32 at once. */
        const uint32_t bins = facts_of(harness->context).shared_size / 4 * 5;
        vkhist_desc *desc =
            VKHIST_DESC(.type = type, .bins = bins, .lo = 9, .hi = 9 + bins, .width = size / step);
        for (desc->strategy = VKHIST_STRATEGY_PACKED; desc->strategy <= VKHIST_STRATEGY_PARTITION;
             desc->strategy++)
            expect_reference(count_recorded(harness, harness->context, desc, samples, (struct placement){0}),
                             desc, samples);
    }
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counters_of_every_width_wrap_exactly),
        cmocka_unit_test(counters_of_several_channels_wrap_exactly),
        cmocka_unit_test(rows_that_overflow_lose_nothing),
        cmocka_unit_test(queues_that_fill_lose_nothing),
        cmocka_unit_test(flat_vectors_count_for_all_their_samples),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
