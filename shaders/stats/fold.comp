#version 450
// Takes everything that bytes need from the counts of their codes, so that the input is read once.
// Reads what bytes.comp left. Writes the state of state.glsl, as reduce.comp does; and with MODE_FOLD, the counts.
// A workgroup has one axis of one cell, and each code stands for all the samples that have it. Folding leaves the
// counts of the codes at zero, for a recording that accumulates.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "table.glsl"
#include "load/colours.glsl"
#include "bin/bin.glsl"
#include "stats/state.glsl"
#include "stats/deposit.glsl"

// Light is never negative.
void deposit_samples(uint value, uint samples)
{
    bool negative = KIND == KIND_SIGNED && value >= SAMPLE_SIGN;
    parts size = IS_FLOAT ? f32_parts(value) : parts(uvec2(negative ? BYTE_CODES - value : value, 0), 0);
    uvec2 square = u64_product(size.mantissa.x, size.mantissa.x);
    deposit(0, false, uvec4(samples, 0, 0, 0), 0);
    deposit(SUM, negative, uvec4(u64_product(size.mantissa.x, samples), 0, 0), size.exponent - BOTTOM);
    deposit(SQUARES, false, u128_product(square, uvec2(samples, 0)), 2 * (size.exponent - BOTTOM));
}

void main()
{
    uint histogram = gl_WorkGroupID.x;
    uint axis = histogram % AXES;
    if ((READING & READ_LINEAR) != 0)
        read_colour_params();
    clear_lds();
    barrier();
    [[dont_unroll]] for (uint code = gl_LocalInvocationIndex; code < BYTE_CODES; code += gl_WorkGroupSize.x) {
        uint at = p.codes + histogram * BYTE_CODES + code;
        uint samples = counts[at];
        if (samples == 0)
            continue;
        four values = four(values_of_codes(uvec4(code), axis), uvec4(0));
        [[unroll]] for (uint which = 0; which < EXTREMES; which++)
            atomicMax(lds[which], as_extremes(ordinals_of(values), which).high.x);
        if (HAS_MOMENTS && (mode & MODE_MOMENTS) != 0)
            deposit_samples(values.high.x, samples);
        if ((mode & MODE_FOLD) != 0)
            counts[at] = 0;
        if ((mode & MODE_FOLD) != 0 && results.bins != 0)
            atomicAdd(counts[results.counts + histogram * results.stride + counters_of(head.axes[axis], values).x], samples);
    }
    if (mode != MODE_FOLD)
        flush_state(state_of((mode & MODE_POOLED) != 0 ? axis : histogram));
}
