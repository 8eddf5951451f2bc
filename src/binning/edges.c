#include "binning/edges.h"

#include "base/bigfloat.h"
#include "base/double_double.h"
#include "base/heap.h"

#include <math.h>
#include <string.h>

/* An edge that is not 0 is at least 2^-24 of the bounds' unit, so with these its double has no finer bit. */
#define EXTRA_BITS 96

#define NEWTON_STEPS 3

/* More than what each step from one logarithmic edge to the next adds to the relative error. */
#define STEP_ERROR 0x1p-98

/* Walks from lo in whole units, always at the edge rounded up. */
static void even_edges(const vkhist_axis *axis, double *edges)
{
    const uint32_t scale = vkhist_bigint_scale(axis->lo, axis->hi) + EXTRA_BITS;
    struct bigint steps[2];
    struct bigint size;
    vkhist_bigint_difference(&steps[0], axis->hi, axis->lo, scale);
    const uint32_t step_rest = vkhist_bigint_divide_small(&steps[0], axis->bins);
    steps[1] = (struct bigint){1, {1}};
    vkhist_bigint_add(&steps[1], &steps[0]);
    vkhist_bigint_difference(&size, fabs(axis->lo), 0, scale);

    bool negative = axis->lo < 0;
    uint32_t rest = axis->bins - 1;
    for (uint32_t i = 1; i < axis->bins; i++) {
        rest += step_rest;
        const struct bigint *step = &steps[rest >= axis->bins];
        rest -= rest >= axis->bins ? axis->bins : 0;
        if (!negative) {
            vkhist_bigint_add(&size, step);
        } else if (vkhist_bigint_compare(&size, step) > 0) {
            vkhist_bigint_subtract(&size, step);
        } else {
            struct bigint past_zero = *step;
            vkhist_bigint_subtract(&past_zero, &size);
            size = past_zero;
            negative = false;
        }
        double edge = vkhist_bigint_to_double(&size, scale, !negative);
        edges[i] = negative ? 0 - edge : edge;
    }
}

/* Whether logarithmic edge k is past the middle of two neighbouring doubles: whether middle^bins is under
 * lo^(bins - k) * hi^k. They are never equal, since the middle has a bit more than a double. */
static bool passes_middle(const vkhist_axis *axis, uint32_t k, double lower, double upper)
{
    const struct bigfloat middle = vkhist_bigfloat_power(NULL, vkhist_bigfloat_sum(lower, upper), axis->bins);
    struct bigfloat edge =
        vkhist_bigfloat_power(NULL, vkhist_bigfloat_sum(axis->lo, axis->lo), axis->bins - k);
    edge = vkhist_bigfloat_power(&edge, vkhist_bigfloat_sum(axis->hi, axis->hi), k);
    return vkhist_bigfloat_less(&middle, &edge);
}

/* The ratio of neighbouring edges has about 100 bits. That settles the nearest double, unless two are almost
 * as near. */
static void log_edges(const vkhist_axis *axis, double *edges)
{
    const double guess = (log2(axis->hi) - log2(axis->lo)) / axis->bins;
    struct double_double ratio = vkhist_dd_from(exp2(guess - floor(guess)));
    ratio.exponent += (int)floor(guess);
    struct double_double edge = vkhist_dd_from(axis->lo);
    for (int i = 0; i < NEWTON_STEPS; i++) {
        struct double_double top = vkhist_dd_product(edge, vkhist_dd_power(ratio, axis->bins));
        double shortfall = vkhist_dd_shortfall(top, axis->hi);
        ratio = vkhist_dd_product(ratio, (struct double_double){.high = 1, .low = shortfall / axis->bins});
    }
    for (uint32_t i = 1; i < axis->bins; i++) {
        edge = vkhist_dd_product(edge, ratio);
        const double lower = vkhist_dd_nearest(edge, -STEP_ERROR * i);
        const double upper = vkhist_dd_nearest(edge, STEP_ERROR * i);
        edges[i] = lower == upper || passes_middle(axis, i, lower, upper) ? upper : lower;
    }
}

void vkhist_axis_edges(const vkhist_axis *axis, double *edges)
{
    if (axis->edges)
        memmove(edges, axis->edges, sizeof *edges * (axis->bins + 1));
    else if (axis->flags & VKHIST_LOG)
        log_edges(axis, edges);
    else
        even_edges(axis, edges);
    edges[0] = axis->lo;
    edges[axis->bins] = axis->hi;
}

double *vkhist_new_edges(const vkhist_axis *axis)
{
    double *edges = vkhist_heap_zeroed(axis->bins + 1, sizeof *edges);
    if (edges)
        vkhist_axis_edges(axis, edges);
    return edges;
}
