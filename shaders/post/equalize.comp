#version 450
// Histogram equalization: scales the cumulative counts to the codes.
// Reads the cumulative counts. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"
#include "post/level.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uint lowest = counts[first + bin_of_rank(first, uvec2(1, 0))];
    uint others = total_in(first).x - lowest;
    if (others == 0)
        return code;
    return scaled_level(max(counts[first + code], lowest) - lowest, scale_for(max_code, others), max_code);
}

void main()
{
    write_luts();
}
