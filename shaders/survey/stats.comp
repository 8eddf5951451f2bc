#version 450
// Turns each survey into a vkhist_stats. The extremes move to their kept places, since another recording's
// two passes over f64 must start from nothing.
#extension GL_GOOGLE_include_directive : require
#define TASK
#include "kernel.glsl"
#include "results.glsl"
#include "number/values.glsl"
#include "number/convert.glsl"
#include "survey/state.glsl"

void write_extremes(uint state, uint to)
{
    bool any_positive = false;
    [[dont_unroll]] for (uint which = 0; which < EXTREMES; which++) {
        uvec2 kept = larger_of(read_pair(state + 2 * which), read_pair(state + KEPT_EXTREMES + 2 * which));
        write_pair(state + KEPT_EXTREMES + 2 * which, kept);
        write_pair(state + 2 * which, uvec2(0));
        any_positive = which == MAXIMUM ? is_positive(kept) : any_positive;
        uvec2 value = f64_from(real_from_ordinal(which == MAXIMUM ? kept : complement_of(kept)), false);
        write_pair(to + 2 * which, which != LEAST_POSITIVE || any_positive ? value : uvec2(0));
    }
}

void write_stats(uint state, uint to)
{
    real count = real_from_limbs(state + MOMENTS, COUNT_LIMBS, 0);
    if (is_zero(count))
        return;
    write_pair(to, whole_words(count).xy);
    write_extremes(state, to + 2);

    real sum = real_from_limbs(state + MOMENTS + SUM, SQUARES - SUM, BOTTOM);
    real squares = real_from_limbs(state + MOMENTS + SQUARES, LIMBS - SQUARES, 2 * BOTTOM);
    real spread = sum_of(product_of(count, squares), negated(product_of(sum, sum)));
    write_pair(to + 8, f64_from(quotient_of(sum, count), false));
    write_pair(to + 10, spread.negative ? uvec2(0) : f64_from(quotient_of(spread, product_of(count, count)), false));
}

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.task.items; i += grid_size())
        write_stats(state_of(i), p.task.results + i * STATS_WORDS);
}
