#version 450
// Finishes the statistics.
// Reads the state that reduce.comp left. Writes a vkhist_stats for each axis of each cell.
// It works in 192-bit floats, and rounds once. It also moves the extremes to their kept places, since another
// recording's two passes over f64 must start from nothing.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "math/convert.glsl"
#include "stats/state.glsl"

// The grid has a row for each field after the count: the extremes, the mean, and these.
const uint VARIANCE = EXTREMES + 1;
const uint MEAN_LOW = EXTREMES + 2;

uvec2 extreme_of(uint state, uint which)
{
    uvec2 kept = larger_of(read_u64(state + 2 * which), read_u64(state + KEPT_EXTREMES + 2 * which));
    write_u64(state + KEPT_EXTREMES + 2 * which, kept);
    write_u64(state + 2 * which, uvec2(0));
    if (which == LEAST_POSITIVE && !has_positive(kept))
        return uvec2(0);
    return f64_from(f192_from_ordinal(ordinal_in(kept, which)), false);
}

uvec2 moment_of(uint state, float192 count, uint field)
{
    float192 top = f192_from_limbs(state + MOMENTS + SUM, SQUARES - SUM, BOTTOM);
    if (field == VARIANCE) {
        float192 squares = f192_from_limbs(state + MOMENTS + SQUARES, LIMBS - SQUARES, 2 * BOTTOM);
        top = sum_of(product_of(count, squares), negated(product_of(top, top)));
        count = product_of(count, count);
    }
    // The mean's low part is the quotient of what the mean leaves over. As a loop, the division is compiled once.
    uvec2 moment;
    [[dont_unroll]] for (uint rounds = field == MEAN_LOW ? 2 : 1; rounds != 0; rounds--) {
        moment = f64_from(quotient_of(top, count), false);
        if (rounds == 2)
            top = sum_of(top, negated(product_of(f192_from_f64(moment), count)));
    }
    return field == VARIANCE && top.negative ? uvec2(0) : moment;
}

void main()
{
    uint field = gl_WorkGroupID.y;
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size()) {
        uint to = p.output_start + i * STATS_WORDS;
        float192 count = f192_from_limbs(state_of(i) + MOMENTS, COUNT_LIMBS, 0);
        if (is_zero(count))
            continue;
        if (field == 0)
            write_u64(to, whole_words(count).xy);
        if (field < EXTREMES)
            write_u64(to + 2 + 2 * field, extreme_of(state_of(i), field));
        else
            write_u64(to + 2 + 2 * field, moment_of(state_of(i), count, field));
    }
}
