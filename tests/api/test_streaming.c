/* The blocking call on inputs and results larger than a chunk, a buffer range or 32 bits. */
#include "support/random.h"
#include "support/support.h"

#include <stdlib.h>
#include <sys/mman.h>

static void chunks_may_end_anywhere_in_a_row(void **state)
{
    (void)state;
    vkhist_context *context = open_gpu(VKHIST_OPTIONS(.chunk_size = 1001));
    for (uint64_t seed = 0; seed < costly_seeds(40); seed++) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_desc(&random, 500, 3000);
        if (!desc_in_part(&desc))
            continue;
        size_t size = (size_t)info_of(context, &desc).samples_size;
        unsigned char *samples = allocate(size);
        random_samples(&random, &desc, samples, size);
        expect_all_strategies(context, desc, samples);
        free(samples);
    }
    vkhist_destroy(context);
}

static void input_may_pass_the_smallest_buffer_range(void **state)
{
    const size_t count = (136 << 20) / sizeof(uint32_t) + 1;
    uint32_t *samples = allocate(count * sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint32_t)(i * i);
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_U32, .bins = 999, .width = count);
    expect_reference(count_with(*state, desc, samples), desc, samples);
    free(samples);
}

static void counts_do_not_wrap_at_32_bits(void **state)
{
    if (!in_part(0))
        skip();
    /* A mapping of zeros takes no memory. */
    const uint64_t size = (UINT64_C(1) << 32) + 5;
    void *zeros = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
    assert_true(zeros != MAP_FAILED);
    const struct counted expected = {1, 256, (uint64_t[256]){4294967301}, {{0}}};
    expect_counted(count_with(*state, VKHIST_DESC(.width = size), zeros), &expected);
    vkhist_context *cpu = open_cpu();
    expect_counted(count_with(cpu, VKHIST_DESC(.width = size), zeros), &expected);
    vkhist_destroy(cpu);
    munmap(zeros, size);
}

/* 256 MiB of counts on the device: twice the smallest buffer range. */
static void four_channels_may_each_have_the_most_bins(void **state)
{
    enum {
        PIXELS = 50000
    };
    if (!in_part(4))
        skip();
    static uint32_t samples[PIXELS][4];
    struct random random = seeded(3);
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_U32, .channels = 4, .bins = VKHIST_MAX_BINS, .lo = 0.5,
                                    .hi = 4e9, .width = PIXELS);
    random_samples(&random, &desc, (unsigned char *)samples, sizeof samples);
    expect_reference(count_with(*state, &desc, samples), &desc, samples);
}

static void accumulating_adds_to_the_arrays(void **state)
{
    const uint8_t samples[] = {0, 1, 2, 2, 3};
    vkhist_context *contexts[] = {*state, open_cpu()};
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        uint64_t counts[2] = {UINT32_MAX, 10};
        vkhist_outside outside = {20, 30, 0};
        expect_ok(vkhist_count(contexts[i], VKHIST_DESC(.lo = 1, .hi = 3, .width = 5),
                               VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = samples,
                                             .samples_size = sizeof samples, .counts = counts,
                                             .counts_size = sizeof counts, .outside = &outside)));
        assert_memory_equal(counts, ((uint64_t[]){UINT64_C(1) << 32, 12}), sizeof counts);
        assert_memory_equal(&outside, (&(vkhist_outside){21, 31, 0}), sizeof outside);
    }
    vkhist_destroy(contexts[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_may_end_anywhere_in_a_row),
        cmocka_unit_test(input_may_pass_the_smallest_buffer_range),
        cmocka_unit_test(counts_do_not_wrap_at_32_bits),
        cmocka_unit_test(four_channels_may_each_have_the_most_bins),
        cmocka_unit_test(accumulating_adds_to_the_arrays),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
