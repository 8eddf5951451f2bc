#version 450
// A correction's table for each image, from the cumulative counts; src/cpu/reference/lut.c makes the same ones.
// `beside` is the target's cumulative counts, or the thresholds.
#extension GL_GOOGLE_include_directive : require
#define TONE
#include "kernel.glsl"
#include "results.glsl"
#include "math/uint64.glsl"
#include "post/cdf.glsl"

// The quotient of two whole floats, correctly rounded. Vulkan's own division is not.
float quotient_of(float a, float b)
{
    uvec2 bits = floatBitsToUint(vec2(a, b));
    uvec2 mantissas = bits & 0x7fffff | 0x800000;
    uint smaller = uint(mantissas.x < mantissas.y);
    uint rest = mantissas.x << smaller;
    uint quotient = 0;
    for (uint i = 0; i < 25; i++) {
        uint fits = uint(rest >= mantissas.y);
        quotient = 2 * quotient + fits;
        rest = 2 * (rest - fits * mantissas.y);
    }
    // No quotient of two mantissas lies halfway between two floats.
    return uintBitsToFloat(((bits.x >> 23) + 126 - smaller - (bits.y >> 23) << 23) + (quotient + 1) / 2);
}

// In f32, step by step as OpenCV rounds.
uint equalized(uint first, uint value, uint top)
{
    uint lowest = counts[first + bin_of_rank(first, 1)];
    uint others = total_in(first) - lowest;
    if (others == 0)
        return value;
    precise float level = float(max(counts[first + value], lowest) - lowest) * quotient_of(float(top), float(others));
    return min(uint(roundEven(level)), top);
}

uint levelled(uint first, uint value, uint top)
{
    uint total = total_in(first);
    uint black = bin_of_rank(first, pair_product(total, p.tone.settings.shadows).y + 1);
    uint white = bin_of_rank(first, total - pair_product(total, p.tone.settings.highlights).y);
    if (white <= black)
        return value;
    return ((clamp(value, black, white) - black) * top + (white - black) / 2) / (white - black);
}

uint matched(uint first, uint value)
{
    uint total = total_in(first);
    uint target_total = total_in(p.tone.beside);
    if (total == 0 || target_total == 0)
        return value;
    uint so_far = counts[first + value];
    return bin_reaching(p.tone.beside, total, so_far == 0 ? uvec2(1, 0) : pair_product(so_far, target_total));
}

void main()
{
    uint top = p.counts.bins - 1;
    for (uint i = gl_GlobalInvocationID.x; i < p.tone.histograms * p.counts.bins; i += grid_size()) {
        uint image = i / p.counts.bins;
        uint value = i % p.counts.bins;
        uint first = p.tone.from + image * p.counts.stride;
        uint level;
        if (OPERATION == OPERATION_EQUALIZE)
            level = equalized(first, value, top);
        else if (OPERATION == OPERATION_LEVELS)
            level = levelled(first, value, top);
        else if (OPERATION == OPERATION_MATCH)
            level = matched(first, value);
        else
            level = value > counts[p.tone.beside + image] ? top : 0;
        counts[p.tone.to + image * p.counts.stride + value] = level;
    }
}
