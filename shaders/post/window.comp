#version 450
// Sets a correction's window, from the ends that are given or from the colours' extremes.
// Reads the state that reduce.comp left. Writes the window to the table, and after each LUT.
// src/cpu/reference/window.c finds the same one.
#extension GL_GOOGLE_include_directive : require

#define PARAMS windowing_params
#define TABLE_ACCESS writeonly
#include "kernel.glsl"
#include "results.glsl"
#include "table.glsl"
#include "math/values.glsl"
#include "stats/state.glsl"
#include "post/level.glsl"

float value_of(uint ordinal)
{
    return IS_FLOAT ? uintBitsToFloat(ordinal < SIGN ? ~ordinal : ordinal ^ SIGN) : float(ordinal) - SAMPLE_SIGN;
}

// As vkhist_auto_range.
vec2 automatic_ends()
{
    uvec2 extremes = uvec2(0);
    for (uint i = 0; i < p.colours; i++)
        extremes = max(extremes, uvec2(counts[state_of(i) + 2 * MINIMUM + 1], counts[state_of(i) + 2 * MAXIMUM + 1]));
    if (extremes.x == 0)
        return vec2(0, 1);
    vec2 ends = vec2(value_of(~extremes.x), value_of(extremes.y));
    float margin = ends.x == ends.y ? 0.5 : 0;
    return vec2(plus(minus(ends.x, margin), 0), plus(ends.y, margin));
}

void main()
{
    vec2 ends = p.colours == 0 ? vec2(p.ends[0], p.ends[1]) : automatic_ends();
    uint width = floatBitsToUint(clamp(minus(ends.y, ends.x), MIN_WINDOW_WIDTH, MAX_WINDOW_WIDTH));
    parts quotient = quotient_of(nearest_f32(uvec2(WINDOW_MAX_CODE, 0), 0), f32_parts(width));
    uint scale = quotient.mantissa.x + (uint(quotient.exponent) + 149 << 23);
    if (gl_GlobalInvocationID.x == 0)
        head.window = window_params(ends.x, uintBitsToFloat(scale));
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size())
        write_u64(p.luts + i * results.stride + results.bins + LUT_WINDOW, uvec2(floatBitsToUint(ends.x), scale));
}
