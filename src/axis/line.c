/* The bin of sample first + d is floor(a * d + b), for fractions a and b of up to 2100 bits. For the
 * d in 0..span that equals floor((p * d + g(d)) / q), where p / q is the last convergent of a with q <= span
 * and g(d) = floor(q * (a * d + b)) - p * d changes at most once. See docs/architecture.md. */
#include "axis/line.h"

#include "base/wide.h"

#include <math.h>

struct line {
    const struct axis *axis;
    uint32_t scale;
    struct wide range; /* hi - lo, scaled */
    uint32_t first, span;
    uint32_t p, q;
};

static void find_convergent(struct line *line)
{
    uint64_t p[2] = {0, 1};
    uint64_t q[2] = {1, 0};
    struct wide numerator;
    struct wide denominator = line->range;
    vkhist_wide_difference(&numerator, line->axis->bins, 0, line->scale);
    while (denominator.length != 0) {
        uint64_t term = vkhist_wide_divide(&numerator, &denominator);
        if (q[1] != 0 && term > (line->span - q[0]) / q[1])
            break;
        uint64_t next_p = term * p[1] + p[0];
        uint64_t next_q = term * q[1] + q[0];
        p[0] = p[1];
        q[0] = q[1];
        p[1] = next_p;
        q[1] = next_q;
        struct wide remainder = numerator;
        numerator = denominator;
        denominator = remainder;
    }
    line->p = (uint32_t)p[1];
    line->q = (uint32_t)q[1];
}

/* g(d), which is at least -1. */
static int64_t intercept(const struct line *line, uint32_t d)
{
    struct wide position;
    vkhist_wide_difference(&position, line->first + d, line->axis->lo, line->scale);
    vkhist_wide_multiply(&position, line->axis->bins);
    vkhist_wide_multiply(&position, line->q);
    return (int64_t)vkhist_wide_divide(&position, &line->range) - (int64_t)line->p * d;
}

/* The first d whose intercept is no longer `early`. Needs that to be so at d = span. */
static uint32_t find_split(const struct line *line, int64_t early)
{
    uint32_t before = 0;
    uint32_t after = line->span;
    while (after - before > 1) {
        uint32_t middle = before + (after - before) / 2;
        if (intercept(line, middle) == early)
            before = middle;
        else
            after = middle;
    }
    return after;
}

/* numerator / q, rounded up, in two's complement. The numerator is at least -1. */
static struct fixed96 to_fixed(int64_t numerator, uint32_t q)
{
    uint64_t rest = (uint64_t)(numerator + q);
    struct fixed96 fixed = {.whole = (uint32_t)(rest / q - 1)};
    rest = (rest % q) << 32;
    fixed.high = (uint32_t)(rest / q);
    rest = (rest % q) << 32;
    fixed.low = (uint32_t)((rest + q - 1) / q);
    return fixed;
}

static uint32_t find_shift(const struct line *line, int64_t early, int64_t late)
{
    if (line->p != 1 || early != 0 || late != 0)
        return NO_SHIFT;
    uint32_t shift = 0;
    while (shift < NO_SHIFT && UINT32_C(1) << shift != line->q)
        shift++;
    return shift;
}

/* Samples under `first` are below, and all the others go to one counter. */
static struct bin_params flat_line(uint32_t first, uint32_t counter)
{
    return (struct bin_params){.first = first, .span = UINT32_MAX - first, .shift = NO_SHIFT,
                               .late = {.whole = counter}};
}

struct bin_params vkhist_axis_line(const struct axis *axis, uint32_t largest)
{
    double first = fmax(ceil(axis->lo), 0);
    double last = fmin(ceil(axis->hi) - 1, largest);
    if (first > largest)
        return flat_line(0, axis->bins + COUNTER_BELOW);
    if (first > last)
        return flat_line((uint32_t)first, axis->bins + COUNTER_ABOVE);

    struct line line = {
        .axis = axis,
        .scale = vkhist_wide_scale(axis->lo, axis->hi),
        .first = (uint32_t)first,
        .span = (uint32_t)(last - first),
        .q = 1,
    };
    vkhist_wide_difference(&line.range, axis->hi, axis->lo, line.scale);
    if (line.span > 0)
        find_convergent(&line);
    int64_t early = intercept(&line, 0);
    int64_t late = intercept(&line, line.span);
    return (struct bin_params){
        .first = line.first,
        .span = line.span,
        .shift = find_shift(&line, early, late),
        .split = early == late ? 0 : find_split(&line, early),
        .slope = to_fixed(line.p, line.q),
        .early = to_fixed(early, line.q),
        .late = to_fixed(late, line.q),
    };
}
