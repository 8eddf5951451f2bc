#version 450
// A correction's table for each image, from the cumulative counts; src/cpu/reference/lut.c makes the same ones.
// `beside` is the target's cumulative counts, or the thresholds.
#extension GL_GOOGLE_include_directive : require
#define POST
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
uint equalized(uint first, uint value, uint max_code)
{
    uint lowest = counts[first + bin_of_rank(first, 1)];
    uint others = total_in(first) - lowest;
    if (others == 0)
        return value;
    precise float level = float(max(counts[first + value], lowest) - lowest) * quotient_of(float(max_code), float(others));
    return min(uint(roundEven(level)), max_code);
}

uint levelled(uint first, uint value, uint max_code)
{
    uint total = total_in(first);
    uint black = bin_of_rank(first, u64_product(total, p.post.settings.shadows).y + 1);
    uint white = bin_of_rank(first, total - u64_product(total, p.post.settings.highlights).y);
    if (white <= black)
        return value;
    return ((clamp(value, black, white) - black) * max_code + (white - black) / 2) / (white - black);
}

uint matched(uint first, uint value)
{
    uint total = total_in(first);
    uint target_total = total_in(p.post.beside);
    if (total == 0 || target_total == 0)
        return value;
    uint so_far = counts[first + value];
    return bin_reaching(p.post.beside, total, so_far == 0 ? uvec2(1, 0) : u64_product(so_far, target_total));
}

void main()
{
    uint max_code = p.counts.bins - 1;
    for (uint i = gl_GlobalInvocationID.x; i < p.post.histograms * p.counts.bins; i += grid_size()) {
        uint image = i / p.counts.bins;
        uint value = i % p.counts.bins;
        uint first = p.post.from + image * p.counts.stride;
        uint level;
        if (OPERATION == OPERATION_EQUALIZE)
            level = equalized(first, value, max_code);
        else if (OPERATION == OPERATION_LEVELS)
            level = levelled(first, value, max_code);
        else if (OPERATION == OPERATION_MATCH)
            level = matched(first, value);
        else
            level = value > counts[p.post.beside + image] ? max_code : 0;
        counts[p.post.to + image * p.counts.stride + value] = level;
    }
}
