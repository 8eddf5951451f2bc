/* The bin of sample first + d is floor(a * d + b), for fractions a and b of up to 2100 bits. For the whole
 * d in 0..span there is a line (p * d + r) / q with the same floors and q <= span, and 64 bits after the
 * point are enough for that one. docs/exactness.md has the argument. */
#include "binning/fixed_scale.h"

#include "base/bigint.h"
#include "binning/ends.h"

#include <stdbool.h>

struct exact_line {
    const vkhist_axis *axis;
    uint32_t scale;
    struct bigint range; /* hi - lo, scaled */
    int64_t first;
    uint32_t span;
};

struct small_line {
    int64_t p, r, q;
};

/* The last two convergents of the slope a whose denominators are at most span. */
struct convergents {
    int64_t p, q;
    int64_t previous_p, previous_q;
};

static struct convergents find_convergents(const struct exact_line *exact)
{
    struct bigint numerator = exact->range;
    struct bigint denominator;
    vkhist_bigint_difference(&denominator, exact->axis->bins, 0, exact->scale);
    struct convergents last = {
        .p = (int64_t)vkhist_bigint_divide(&denominator, &numerator), .q = 1, .previous_p = 1};
    while (denominator.length != 0) {
        uint64_t term = vkhist_bigint_divide(&numerator, &denominator);
        if (term > (uint64_t)((exact->span - last.previous_q) / last.q))
            break;
        last = (struct convergents){(int64_t)term * last.p + last.previous_p,
                                    (int64_t)term * last.q + last.previous_q, last.p, last.q};
        struct bigint remainder = numerator;
        numerator = denominator;
        denominator = remainder;
    }
    return last;
}

/* The r for which (p * d + r) / q is a * d + b, rounded down to a multiple of 1 / q. */
static int64_t intercept(const struct exact_line *exact, int64_t p, int64_t q, int64_t d)
{
    struct bigint position;
    vkhist_bigint_difference(&position, (double)(exact->first + d), exact->axis->lo, exact->scale);
    vkhist_bigint_multiply(&position, exact->axis->bins);
    vkhist_bigint_multiply(&position, (uint32_t)q);
    return (int64_t)vkhist_bigint_divide(&position, &exact->range) - p * d;
}

/* The first d at which (p * d + r) / q is whole. As p * previous_q - previous_p * q is 1 or -1, previous_q is
 * the inverse of p modulo q, but for its sign. */
static int64_t first_whole(const struct convergents *slope, int64_t r)
{
    uint64_t q = (uint64_t)slope->q;
    uint64_t product = (uint64_t)r % q * (uint64_t)slope->previous_q % q;
    bool is_inverse = slope->p * slope->previous_q - slope->previous_p * slope->q == 1;
    return (int64_t)((is_inverse ? q - product : product) % q);
}

static struct small_line find_small_line(const struct exact_line *exact)
{
    if (exact->span == 0)
        return (struct small_line){.r = intercept(exact, 0, 1, 0), .q = 1};
    const struct convergents slope = find_convergents(exact);
    const int64_t p = slope.p;
    const int64_t q = slope.q;

    /* Over the span the intercept steps by one at most. That changes a floor only at every q-th d: those
     * where the higher intercept gives a whole number. */
    int64_t at_start = intercept(exact, p, q, 0);
    int64_t at_end = intercept(exact, p, q, exact->span);
    int64_t higher = at_start > at_end ? at_start : at_end;
    int64_t before = first_whole(&slope, higher);
    int64_t after = before + (exact->span - before) / q * q;
    int64_t early = intercept(exact, p, q, before);
    if (intercept(exact, p, q, after) == early)
        return (struct small_line){p, early, q};

    while (after - before > q) {
        int64_t middle = before + (after - before) / q / 2 * q;
        if (intercept(exact, p, q, middle) == early)
            before = middle;
        else
            after = middle;
    }
    /* Of these two, one is the sample that passes an edge most narrowly. Put the line through it, with the
     * slope of the nearest fraction on the other side of a. */
    int64_t pivot = early == higher ? before : after;
    int64_t steps = (exact->span - slope.previous_q) / q;
    struct small_line line = {.p = slope.previous_p + steps * p, .q = slope.previous_q + steps * q};
    line.r = (p * pivot + higher) / q * line.q - line.p * pivot;
    return line;
}

/* numerator / q, rounded up. */
static struct fixed96 to_fixed(uint64_t numerator, uint64_t q)
{
    struct fixed96 fixed = {.whole = (uint32_t)(numerator / q)};
    uint64_t rest = (numerator % q) << 32;
    fixed.high = (uint32_t)(rest / q);
    rest = (rest % q) << 32;
    fixed.low = (uint32_t)((rest + q - 1) / q);
    return fixed;
}

static void add_shift(struct small_line line, struct fixed_scale_params *scale)
{
    if (line.p != 1 || line.r != 0 || (line.q & (line.q - 1)) != 0)
        return;
    while (INT64_C(1) << scale->shift != line.q)
        scale->shift++;
    scale->shifted_end = scale->span + (scale->span != UINT32_MAX);
}

struct bin_params vkhist_fixed_scale(const vkhist_axis *axis, struct type type, uint32_t outside)
{
    const struct ends ends = vkhist_axis_ends(axis, type, outside);
    struct bin_params bin = {.ends = ends.params};
    uint64_t top_edge = vkhist_ordinal_reaching(type, axis->hi);
    if (ends.first > ends.last || ends.first == top_edge) {
        /* Only `first` itself is on the line. */
        bin.scale = (struct fixed_scale_params){.offset.whole = ends.first > ends.last ? bin.ends.above
                                                                                       : bin.ends.last_bin};
        return bin;
    }
    struct exact_line exact = {
        .axis = axis,
        .scale = vkhist_bigint_scale(axis->lo, axis->hi),
        .first = (int64_t)vkhist_value_of(type, ends.first),
        .span = (uint32_t)(top_edge - 1 - ends.first),
    };
    vkhist_bigint_difference(&exact.range, axis->hi, axis->lo, exact.scale);
    const struct small_line line = find_small_line(&exact);
    bin.scale = (struct fixed_scale_params){
        .span = exact.span,
        .slope = to_fixed((uint64_t)line.p, (uint64_t)line.q),
        .offset = to_fixed((uint64_t)line.r, (uint64_t)line.q),
    };
    add_shift(line, &bin.scale);
    return bin;
}
