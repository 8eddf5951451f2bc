#version 450
// Histogram matching: a code becomes the first at which the target's cumulative share reaches its own.
// Reads the cumulative counts of the image and of the target. Writes the LUTs, and after each the gain of its
// image's chroma: the target's contrast over the image's.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    uint first = cdf_of(image);
    uint total = total_in(first).x;
    uint target = p.target + image % AXES * results.stride;
    uint target_total = total_in(target).x;
    if (total == 0 || target_total == 0)
        return code;
    uint so_far = counts[first + code];
    return bin_reaching(target, total, so_far == 0 ? uvec2(1, 0) : u64_product(so_far, target_total));
}

// The target's, and the image's.
shared uvec2 contrasts;

// The whole workgroup calls it together.
void write_gain(uint image)
{
    if (gl_LocalInvocationIndex == 0)
        contrasts = uvec2(0);
    barrier();
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < CONTRAST_QUANTILES; i += gl_WorkGroupSize.x) {
        uint share = (2 * i + 1) * (SIGN / CONTRAST_QUANTILES);
        uvec2 bins = uvec2(bin_past(p.target, share), bin_past(cdf_of(image), share));
        // The upper half less the lower, in which the median cancels.
        bins = i < CONTRAST_QUANTILES / 2 ? -bins : bins;
        atomicAdd(contrasts.x, bins.x);
        atomicAdd(contrasts.y, bins.y);
    }
    barrier();
    if (gl_LocalInvocationIndex != 0)
        return;
    uvec2 gain = contrasts.x == 0 || contrasts.y == 0 ? uvec2(1) : contrasts;
    while (max(gain.x, gain.y) > 0xffff)
        gain = (gain + 1) / 2;
    counts[p.luts + image * results.stride + results.bins + LUT_GAIN] = gain.x | gain.y << 16;
}

void main()
{
    write_luts();
    if ((APPLYING & APPLY_CONTRAST) == 0)
        return;
    for (uint image = gl_WorkGroupID.x; image < p.histograms; image += gl_NumWorkGroups.x)
        write_gain(image);
}
