/* The CPU backend's short cuts from a sample to its bin, against the reference. */
#include "support/mixes.h"
#include "support/support.h"
#include "support/values.h"

#include <math.h>
#include <stdlib.h>

static int cpu_setup(void **state)
{
    *state = open_cpu();
    return 0;
}

/* A sample near an edge has others of its block binned again. So each such sample gets a block of its own
 * here. */
static void a_float_beside_an_edge_is_noticed(void **state)
{
    enum {
        BINS = 600,
        APART = 512,
        STEPS = 9
    };
    static const vkhist_range ranges[] = {{0, 1},           {-4, 4},       {0.1, 0.7},
                                          {1000.1, 1000.3}, {-3e37, 7e37}, {1e-37, 9e-33}};
    EACH_SEED (index, 0, COUNT_OF(ranges)) {
        const vkhist_axis axis = {BINS, index % 2 ? VKHIST_CLOSED : 0, ranges[index].lo, ranges[index].hi,
                                  NULL};
        double edges[BINS + 1];
        expect_ok(vkhist_get_edges(&axis, edges, sizeof edges));
        const size_t count = (size_t)(BINS + 1) * STEPS * APART;
        float *samples = allocate(count * sizeof *samples);
        for (size_t i = 0; i < count; i++) {
            samples[i] = (float)(i % APART ? (edges[0] + edges[1]) / 2 : edges[i / APART / STEPS]);
            for (int step = (int)(i / APART % STEPS) - STEPS / 2; i % APART == 0 && step != 0;
                 step -= step > 0 ? 1 : -1)
                samples[i] = nextafterf(samples[i], (float)step * INFINITY);
        }
        const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_F32, .axes = &axis, .width = count);
        expect_reference(count_with(*state, desc, samples), desc, samples);
        free(samples);
    }
}

/* From a hair off even ones to past the limit for an estimate. Most samples lie in the middle of a bin, so
 * that one beside an edge is alone in its lane. */
static void edges_that_are_nearly_even(void **state)
{
    static const double shifts[] = {1e-7, 1e-3, 0.1, 0.249, 0.3, 0.49};
    static const vkhist_type types[] = {VKHIST_F32, VKHIST_F32, VKHIST_F64,
                                        VKHIST_F16, VKHIST_S32, VKHIST_U16};
    EACH_SEED (seed, 0, 150) {
        struct random random = seeded(seed);
        const uint32_t bins = seed % 25 ? 1 + next_below(&random, 600) : 1 << 18;
        const double shift = shifts[next_below(&random, COUNT_OF(shifts))];
        const double width = 0.3 + next_below(&random, 100);
        const double lo = width * next_below(&random, 300) - 9000.1;
        double *edges = allocate((bins + 1) * sizeof *edges);
        for (uint32_t k = 0; k <= bins; k++)
            edges[k] = lo + width * (k + (k % bins == 0 ? 0 : one_in(&random, 2) ? shift : -shift));
        const vkhist_desc *desc =
            VKHIST_DESC(.type = types[seed % COUNT_OF(types)], .bins = bins, .edges = edges, .width = 100000,
                        .flags = (seed % 4 ? 0 : VKHIST_CLAMP) | (seed % 5 < 2 ? VKHIST_CLOSED : 0));
        const size_t size = vkhist_type_size(desc->type);
        unsigned char *samples = allocate(desc->width * size);
        for (size_t i = 0; i < desc->width; i++)
            store_bits(desc->type, samples + i * size,
                       i % 101 ? bits_near(desc->type, lo + width / 2)
                               : random_sample(&random, desc->type, edges, bins));
        expect_reference(count_with(*state, desc, samples), desc, samples);
        free(samples);
        free(edges);
    }
}

static void words_with_a_bin_each(void **state)
{
    static const double starts[] = {0, -700, 5.5, 2147483000, -2147484000.0, 4294967000};
    EACH_SEED (seed, 0, 96) {
        struct random random = seeded(seed);
        const uint32_t bins = 1 + next_below(&random, 2000);
        const double lo = starts[seed / 16];
        const vkhist_desc *desc =
            VKHIST_DESC(.type = seed % 2 ? VKHIST_S32 : VKHIST_U32, .bins = bins, .lo = lo, .hi = lo + bins,
                        .width = 30011,
                        .flags = (seed & 2 ? VKHIST_CLAMP : 0) | (seed & 4 ? VKHIST_CLOSED : 0));
        uint32_t *words = random_bytes(&random, desc->width * sizeof *words);
        for (size_t i = 0; i < desc->width; i += 2)
            words[i] = (uint32_t)(int64_t)lo - 3 + next_below(&random, bins + 6);
        expect_reference(count_with(*state, desc, words), desc, words);
        free(words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_float_beside_an_edge_is_noticed),
        cmocka_unit_test(edges_that_are_nearly_even),
        cmocka_unit_test(words_with_a_bin_each),
    };
    return cmocka_run_group_tests(tests, cpu_setup, gpu_teardown);
}
