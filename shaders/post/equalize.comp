#version 450
// Histogram equalization: scales the cumulative counts to the codes.
// Reads the cumulative counts. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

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
uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uint lowest = counts[first + bin_of_rank(first, 1)];
    uint others = total_in(first) - lowest;
    if (others == 0)
        return code;
    precise float level = float(max(counts[first + code], lowest) - lowest) * quotient_of(float(max_code), float(others));
    return min(uint(roundEven(level)), max_code);
}
