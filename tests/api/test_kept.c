/* What the blocking calls keep for the next one: that it is used, that it is bounded, and that it is never
 * stale. */
#include "support/random.h"
#include "support/spy/spy.h"

#include <stdlib.h>

#define MANY_BINS (1 << 20)

static const vkhist_pick picks[] = {VKHIST_PICK_CPU, VKHIST_PICK_VULKAN};
static const float floats[200] = {0.25F, 0.5F, 0.75F, 2, -1};

static vkhist_context *open_spied(const struct harness *harness, vkhist_pick pick)
{
    spied_vulkan(harness);
    return open_with(VKHIST_OPTIONS(.pick = pick, .chunk_size = 256));
}

static void count_floats(vkhist_context *context, uint32_t bins, size_t count, uint64_t *counts)
{
    expect_ok(vkhist_count(context, VKHIST_DESC(.type = VKHIST_F32, .bins = bins, .hi = 0.7, .width = count),
                           VKHIST_ARRAYS(.flags = VKHIST_ACCUMULATE, .samples = floats,
                                         .samples_size = sizeof floats, .counts = counts,
                                         .counts_size = MANY_BINS * sizeof *counts)));
}

static void the_edges_of_a_million_bins_are_built_once(void **state)
{
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        vkhist_context *context = open_spied(*state, picks[i]);
        uint64_t *counts = allocate(MANY_BINS * sizeof *counts);
        count_floats(context, MANY_BINS, 1, counts);
        assert_true(spied.malloc_bytes > MANY_BINS * sizeof(double));
        spied.malloc_bytes = 0;
        for (size_t call = 1; call < 100; call++)
            count_floats(context, MANY_BINS, 1 + call % 50, counts);
        assert_true(spied.malloc_bytes < MANY_BINS * sizeof(float));
        assert_int_equal(counts[MANY_BINS * 5 / 14], 100);
        free(counts);
        vkhist_destroy(context);
    }
}

static void calls_in_turn_allocate_nothing_and_what_is_kept_is_bounded(void **state)
{
    uint64_t *counts = allocate(MANY_BINS * sizeof *counts);
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        vkhist_context *context = open_spied(*state, picks[i]);
        size_t made = 0;
        for (uint32_t call = 0; call < 12; call++) {
            made = call == 6 ? spied.mallocs + spied.device_allocations : made;
            count_floats(context, 50 - call % 3, COUNT_OF(floats), counts);
        }
        assert_int_equal(spied.mallocs + spied.device_allocations, made);
        vkhist_trim(context);
        const size_t trimmed = spied.live;
        size_t full = 0;
        for (uint32_t call = 0; call < 40; call++) {
            count_floats(context, 50 - call, COUNT_OF(floats), counts);
            full = call == 20 ? spied.live : full;
        }
        assert_true(spied.live <= full && spied.live > trimmed);
        vkhist_trim(context);
        assert_int_equal(spied.live, trimmed);
        vkhist_destroy(context);
    }
    free(counts);
}

/* Each differs from one before it in one thing. The edges also change where they lie. */
static void a_description_that_differs_gets_nothing_of_another(void **state)
{
    double edges[] = {0, 100, 200};
    const vkhist_desc descs[] = {
        {.bins = 2},
        {.bins = 2, .hi = 200},
        {.bins = 2, .hi = 200, .lo = 9},
        {.bins = 2, .hi = 200, .flags = VKHIST_CLAMP},
        {.bins = 2, .hi = 200, .type = VKHIST_S8},
        {.bins = 2, .edges = edges},
        {.bins = 2, .edges = edges},
        {.bins = 2, .images = 3},
        {.bins = 2, .tile_columns = 2},
        {.bins = 2, .tile_rows = 2},
        {.bins = 2, .flags = VKHIST_MASKED},
        {.bins = 2, .selected = 1, .select = {1}},
        {.bins = 2, .selected = 1, .select = {2}},
        {.bins = 2, .selected = 1, .select = {VKHIST_LUMA}},
        {.bins = 2, .selected = 1, .select = {VKHIST_LUMA}, .luma = VKHIST_BT601},
        {.bins = 2},
        {.bins = 999}, /* the staging's buffers grow under the binding of the one before */
        {.bins = 2},
    };
    struct random random = seeded(1);
    void *noise = random_bytes(&random, sizeof(uint8_t[3][9][40][3]));
    EACH_SEED (pick, 0, COUNT_OF(picks)) {
        vkhist_context *context = open_spied(*state, picks[pick]);
        for (size_t i = 0; i < COUNT_OF(descs); i++) {
            edges[1] += 3;
            trying("description %zu", i);
            vkhist_desc desc = descs[i];
            desc.channels = 3;
            desc.width = 40;
            desc.height = 9;
            const struct inputs inputs = {noise, desc.flags & VKHIST_MASKED ? noise : NULL, NULL};
            struct results expected = cpu_results(&desc, inputs);
            expect_results(results_of(context, &desc, inputs), &expected, "after the others");
            free_results(&expected);
        }
        vkhist_destroy(context);
    }
    free(noise);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edges_of_a_million_bins_are_built_once),
        cmocka_unit_test(calls_in_turn_allocate_nothing_and_what_is_kept_is_bounded),
        cmocka_unit_test(a_description_that_differs_gets_nothing_of_another),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
