/* Cumulative counts, quantiles and Otsu's threshold in a recording, against the host's calls. */
#include "support/bound.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double fractions[] = {0, 0.001, 0.1, 0.25, 0.5, 0.7, 0.999, 1};

static void expect_histogram(const struct bound *bound, const struct results *results, size_t index,
                             bool has_otsu)
{
    const vkhist_info *info = &bound->info;
    const uint64_t *counts = results->arrays.counts + index * info->bins;
    const uint32_t *cumulative =
        (const uint32_t *)results_at(bound, info->cumulative_offset) + index * info->stride;
    uint64_t *totals = allocate(info->bins * sizeof *totals);
    uint64_t total = 0;
    for (uint32_t bin = 0; bin < info->bins; bin++) {
        totals[bin] = total += counts[bin];
        assert_int_equal(cumulative[bin], total < UINT32_MAX ? total : UINT32_MAX);
    }
    uint32_t threshold = 0;
    expect_ok(vkhist_otsu(counts, info->bins, &threshold));
    if (has_otsu)
        assert_int_equal(((const uint32_t *)results_at(bound, info->otsu_offset))[index], threshold);

    vkhist_axis axis = info->axes[index % info->channels];
    axis.flags &= ~VKHIST_AUTO_RANGE;
    axis.lo = results->arrays.ranges[index % info->channels].lo;
    axis.hi = results->arrays.ranges[index % info->channels].hi;
    double values[COUNT_OF(fractions)];
    expect_ok(vkhist_quantiles(VKHIST_HISTOGRAM(.type = info->type, .axis = axis, .counts = counts),
                               fractions, values, COUNT_OF(fractions)));
    const vkhist_quantile *quantiles =
        (const vkhist_quantile *)results_at(bound, info->quantiles_offset) + index * COUNT_OF(fractions);
    for (size_t i = 0; i < COUNT_OF(fractions); i++) {
        expect_near(quantiles[i].value, values[i],
                    info->type >= VKHIST_F16 ? 1e-5 * fmax(fabs(values[i]), 1) : 0, "a quantile");
        const uint32_t bin = quantiles[i].bin;
        const double rank = fmax(fractions[i] * (double)total, 1);
        assert_true(total == 0 ? bin == 0
                               : (double)totals[bin] >= rank && (double)(totals[bin] - counts[bin]) < rank);
    }
    free(totals);
}

static void expect_as_host(const struct harness *harness, vkhist_context *context, vkhist_desc desc,
                           const void *samples)
{
    desc.fractions = fractions;
    desc.fraction_count = COUNT_OF(fractions);
    struct results results = cpu_results(&desc, (struct inputs){.samples = samples});
    struct harness_buffer buffer = buffer_with(harness, samples, (size_t)results.info.samples_size);
    struct bound bound = bind_to(harness, context, &desc, *VKHIST_BUFFERS(.samples = harness_whole(&buffer)));
    run_bound(harness, &bound, 0);
    for (size_t i = 0; i < bound.info.histograms; i++)
        expect_histogram(&bound, &results, i, desc.flags & VKHIST_OTSU);
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &buffer);
    free_results(&results);
}

static void they_equal_the_hosts_for_any_bins(void **state)
{
    const struct harness *harness = *state;
    enum {
        COUNT = 4000
    };
    static const double edges[] = {-INFINITY, -1, 0.5, 2, 40, INFINITY};
    static const vkhist_axis axes[] = {{.bins = 7, .lo = 10, .hi = 200, .flags = VKHIST_CLOSED},
                                       {.bins = 300, .lo = -3, .hi = 256}};
    const vkhist_desc descs[] = {
        {.flags = VKHIST_OTSU, .width = 10},
        {.flags = VKHIST_OTSU, .width = 0},
        {.flags = VKHIST_OTSU,
         .channels = 2,
         .axes = axes,
         .width = 50,
         .height = 20,
         .tile_columns = 3,
         .images = 2},
        {.flags = VKHIST_AUTO_RANGE, .type = VKHIST_S16, .bins = 16, .width = COUNT},
        {.type = VKHIST_U16, .bins = 1 << 20, .width = COUNT},
        {.type = VKHIST_F32, .bins = 600, .lo = -20, .hi = 30.5, .width = COUNT},
        {.type = VKHIST_F32, .bins = COUNT_OF(edges) - 1, .edges = edges, .width = COUNT},
        {.type = VKHIST_F32, .bins = 99, .width = COUNT},
        {.type = VKHIST_F32, .bins = 99, .flags = VKHIST_LOG, .width = COUNT},
    };
    struct random random = seeded(1);
    uint8_t *bytes = random_bytes(&random, sizeof(uint16_t[COUNT]));
    float floats[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        floats[i] = (float)next_below(&random, 100000) / 999 - 33.3F;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        trying("description %zu", i);
        expect_as_host(harness, harness->context, descs[i],
                       descs[i].type == VKHIST_F32 ? (const void *)floats : bytes);
    }
    free(bytes);
}

static void the_smallest_device_walks_every_16_bit_value(void **state)
{
    struct random random = seeded(2);
    uint16_t *samples = random_bytes(&random, sizeof(uint16_t[150000]));
    for (size_t i = 0; i < 100000; i++)
        samples[i] = (uint16_t)i;
    vkhist_context *context = import_smallest(*state);
    expect_as_host(*state, context, (vkhist_desc){.type = VKHIST_U16, .flags = VKHIST_OTSU, .width = 150000},
                   samples);
    vkhist_destroy(context);
    free(samples);
}

/* Each value occurs once, so these are the last samples of some invocations' bins, and the first of others'.
 */
static void the_most_fractions_find_the_ends_of_spans(void **state)
{
    const struct harness *harness = *state;
    static uint16_t samples[65536];
    double many[VKHIST_MAX_FRACTIONS];
    for (uint32_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)i;
    for (uint32_t i = 0; i < COUNT_OF(many); i++)
        many[i] = ldexp(256 * (i | 1) + i % 2, -16);
    struct harness_buffer buffer = buffer_with(harness, samples, sizeof samples);
    vkhist_context *contexts[] = {harness->context, import_smallest(harness)};
    for (size_t k = 0; k < COUNT_OF(contexts); k++) {
        struct bound bound = bind_to(harness, contexts[k],
                                     VKHIST_DESC(.type = VKHIST_U16, .width = COUNT_OF(samples),
                                                 .fractions = many, .fraction_count = COUNT_OF(many)),
                                     *VKHIST_BUFFERS(.samples = harness_whole(&buffer)));
        run_bound(harness, &bound, 0);
        const vkhist_quantile *got = (const vkhist_quantile *)results_at(&bound, bound.info.quantiles_offset);
        for (uint32_t i = 0; i < COUNT_OF(many); i++) {
            assert_int_equal(got[i].bin, 256 * (i | 1) + i % 2 - 1);
            expect_near(got[i].value, got[i].bin, 0, "a quantile");
        }
        unbind(harness, &bound);
    }
    vkhist_destroy(contexts[1]);
    harness_buffer_destroy(harness, &buffer);
}

/* The recording adds no sample to counts that the test has written. */
static uint32_t recorded_otsu(const struct harness *harness, const uint64_t *counts, uint32_t bins)
{
    struct bound bound = bind_to(harness, harness->context,
                                 VKHIST_DESC(.type = VKHIST_U16, .bins = bins, .flags = VKHIST_OTSU),
                                 *VKHIST_BUFFERS(.flags = 0));
    for (uint32_t bin = 0; bin < bins; bin++)
        ((uint32_t *)results_at(&bound, 0))[bin] = (uint32_t)counts[bin];
    run_bound(harness, &bound, VKHIST_ACCUMULATE);
    const uint32_t threshold = *(const uint32_t *)results_at(&bound, bound.info.otsu_offset);
    unbind(harness, &bound);
    return threshold;
}

static void otsu_gives_the_lowest_of_the_best_thresholds(void **state)
{
    enum {
        MANY = 1431655000
    };
    static const struct {
        const char *name;
        uint32_t bins, threshold;
        uint32_t used[3][2]; /* a bin and its count */
    } cases[] = {
        {"empty leading bins", 3, 1, {{1, 1}, {2, 1}}},
        {"a gap", 256, 10, {{10, 2}, {200, 2}}},
        {"one value", 256, 127, {{77, 5}}},
        {"nothing", 256, 127, {{0}}},
        {"one bin", 1, 0, {{0, 5}}},
        {"a tie past 2^32", 65536, 1, {{1, UINT32_MAX}, {32768, UINT32_MAX}, {65535, UINT32_MAX}}},
        {"one sample off it", 65536, 32768, {{1, UINT32_MAX - 1}, {32768, UINT32_MAX}, {65535, UINT32_MAX}}},
        {"a tie", 65536, 1, {{1, MANY}, {32768, MANY}, {65535, MANY}}},
        {"one sample past that tie", 65536, 32768, {{1, MANY}, {32768, MANY}, {65535, MANY + 1}}},
        {"one sample before it", 65536, 1, {{1, MANY + 1}, {32768, MANY}, {65535, MANY}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t *counts = allocate(cases[i].bins * sizeof *counts);
        for (int k = 0; k < 3; k++)
            counts[cases[i].used[k][0]] += cases[i].used[k][1];
        uint32_t threshold = 0;
        expect_ok(vkhist_otsu(counts, cases[i].bins, &threshold));
        expect_near(threshold, cases[i].threshold, 0, cases[i].name);
        expect_near(recorded_otsu(*state, counts, cases[i].bins), cases[i].threshold, 0, cases[i].name);
        free(counts);
    }
}

/* Near-ties are common among so few bins. At the top of 65536, floats know the classes' means least well. */
static void otsu_rules_out_no_best_threshold(void **state)
{
    enum {
        USED = 6
    };
    const struct harness *harness = *state;
    for (uint32_t bins = 8; bins <= 65536; bins *= 8192) {
        const vkhist_desc *desc =
            VKHIST_DESC(.type = VKHIST_U16, .hi = bins, .flags = VKHIST_OTSU, .fractions = fractions,
                        .fraction_count = COUNT_OF(fractions), .images = bins == 8 ? 400 : 24);
        struct results results = cpu_results(desc, (struct inputs){0});
        struct bound bound = bind_to(harness, harness->context, desc, *VKHIST_BUFFERS(.flags = 0));
        memset((void *)results_at(&bound, 0), 0, bound.info.device_counts_size);
        struct random random = seeded(bins);
        for (size_t image = 0; image < desc->images; image++) {
            for (uint32_t bin = bins - USED; bin < bins; bin++) {
                const uint32_t count = next_below(&random, 4) * (image % 2 ? UINT32_MAX / 3 : 1);
                ((uint32_t *)results_at(&bound, 0))[image * bound.info.stride + bin] = count;
                results.arrays.counts[image * bins + bin] = count;
            }
        }
        run_bound(harness, &bound, VKHIST_ACCUMULATE);
        for (size_t image = 0; image < desc->images; image++)
            expect_histogram(&bound, &results, image, true);
        unbind(harness, &bound);
        free_results(&results);
    }
}

static void they_hold_where_accumulated_counts_pass_32_bits_in_all(void **state)
{
    const struct harness *harness = *state;
    for (uint32_t bins = 256; bins <= 65536; bins *= 256) {
        const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_U16, .hi = bins, .flags = VKHIST_OTSU,
                                              .fractions = fractions, .fraction_count = COUNT_OF(fractions));
        struct results results = cpu_results(desc, (struct inputs){0});
        struct bound bound = bind_to(harness, harness->context, desc, *VKHIST_BUFFERS(.flags = 0));
        struct random random = seeded(bins);
        for (uint32_t bin = 0; bin < bins; bin++) {
            const uint32_t count = bin < 3 ? bin : (uint32_t)next_bits(&random) >> (bin < bins / 3);
            results.arrays.counts[bin] = ((uint32_t *)results_at(&bound, 0))[bin] = count;
        }
        run_bound(harness, &bound, VKHIST_ACCUMULATE);
        expect_histogram(&bound, &results, 0, true);
        unbind(harness, &bound);
        free_results(&results);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_equal_the_hosts_for_any_bins),
        cmocka_unit_test(the_smallest_device_walks_every_16_bit_value),
        cmocka_unit_test(the_most_fractions_find_the_ends_of_spans),
        cmocka_unit_test(otsu_gives_the_lowest_of_the_best_thresholds),
        cmocka_unit_test(otsu_rules_out_no_best_threshold),
        cmocka_unit_test(they_hold_where_accumulated_counts_pass_32_bits_in_all),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
