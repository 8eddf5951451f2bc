#version 450
// Histogram matching: a code becomes the first at which the target's cumulative share reaches its own.
// Reads the cumulative counts of the image and of the target. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uint total = total_in(first);
    uint target_total = total_in(p.target);
    if (total == 0 || target_total == 0)
        return code;
    uint so_far = counts[first + code];
    return bin_reaching(p.target, total, so_far == 0 ? uvec2(1, 0) : u64_product(so_far, target_total));
}
