/* The calls that work with results on the CPU. */
#include "support/support.h"

#include <float.h>
#include <math.h>

static void expect_edges(vkhist_axis axis, const double *expected)
{
    double edges[11];
    expect_ok(vkhist_get_edges(&axis, edges, sizeof edges));
    for (uint32_t i = 0; i <= axis.bins; i++)
        expect_near(edges[i], expected[i], 0, "an edge");
}

static void even_edges_are_rounded_up_and_log_edges_to_the_nearest(void **state)
{
    (void)state;
    expect_edges((vkhist_axis){.bins = 3, .lo = -1, .hi = 1},
                 (double[]){-1, -1.0 / 3, nextafter(1.0 / 3, 1), 1});
    expect_edges((vkhist_axis){.bins = 2, .lo = -DBL_MAX, .hi = DBL_MAX}, (double[]){-DBL_MAX, 0, DBL_MAX});
    expect_edges((vkhist_axis){.bins = 2, .hi = 0x1p-1074}, (double[]){0, 0x1p-1074, 0x1p-1074});
    expect_edges((vkhist_axis){6, VKHIST_LOG, 0.001, 1000, NULL},
                 (double[]){0.001, 0.01, 0.1, 1, 10, 100, 1000});
    expect_error(vkhist_get_edges(&(vkhist_axis){.bins = 2, .hi = 1}, (double[2]){0}, 16), VKHIST_INVALID,
                 "take 24 bytes");
    expect_error(vkhist_get_edges(&(vkhist_axis){.hi = 1}, (double[2]){0}, 16), VKHIST_INVALID,
                 "needs its bins");
}

static void counts_cumulate_in_place(void **state)
{
    (void)state;
    uint64_t counts[] = {1, 0, UINT64_C(1) << 60, 2};
    vkhist_cumulate(counts, 4, counts);
    assert_true(counts[0] == 1 && counts[1] == 1 && counts[3] == (UINT64_C(1) << 60) + 3);
}

static void expect_quantiles(const vkhist_histogram *histogram, const double expected[4])
{
    double values[4];
    expect_ok(vkhist_quantiles(histogram, (double[]){0, 0.25, 0.5, 1}, values, 4));
    for (size_t i = 0; i < 4; i++)
        expect_near(values[i], expected[i], 0, "a quantile");
}

static void quantiles_skip_empty_bins_and_are_whole_for_integers(void **state)
{
    (void)state;
    const vkhist_axis axis = {.bins = 5, .hi = 50};
    const uint64_t counts[] = {0, 4, 0, 4, 0};
    expect_quantiles(VKHIST_HISTOGRAM(.type = VKHIST_F32, .axis = axis, .counts = counts),
                     (double[]){10, 15, 20, 40});
    expect_quantiles(VKHIST_HISTOGRAM(.axis = axis, .counts = counts), (double[]){10, 14, 19, 39});
    expect_quantiles(VKHIST_HISTOGRAM(.axis = axis, .counts = (uint64_t[5]){0}),
                     (double[]){NAN, NAN, NAN, NAN});
    expect_quantiles(
        VKHIST_HISTOGRAM(.type = VKHIST_F32, .axis = axis, .sums = (vkhist_sums[5]){[4].sumw = 0.5}),
        (double[]){40, 42.5, 45, 50});
    expect_error(
        vkhist_quantiles(VKHIST_HISTOGRAM(.axis = axis, .counts = counts), &(double){NAN}, &(double){0}, 1),
        VKHIST_INVALID, "fractions[0]");
}

static void an_automatic_range_of_one_value_grows_outwards(void **state)
{
    (void)state;
    const double cases[][3] = {{3, 2.5, 3.5},
                               {0x1p53, 0x1p53 - 1, 0x1p53 + 2},
                               {1e-300, -0.5, 0x1.0000000000001p-1},
                               {DBL_MAX, 0x1.ffffffffffffep1023, DBL_MAX}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vkhist_range range =
            vkhist_auto_range(&(vkhist_stats){.count = 1, .min = cases[i][0], .max = cases[i][0]}, 1, 0);
        expect_near(range.lo, cases[i][1], 0, "lo");
        expect_near(range.hi, cases[i][2], 0, "hi");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_edges_are_rounded_up_and_log_edges_to_the_nearest),
        cmocka_unit_test(counts_cumulate_in_place),
        cmocka_unit_test(quantiles_skip_empty_bins_and_are_whole_for_integers),
        cmocka_unit_test(an_automatic_range_of_one_value_grows_outwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
