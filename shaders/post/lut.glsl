// The frame of a kernel that writes a correction's LUT for each image, an invocation for each entry.
// src/cpu/reference/lut.c makes the same LUTs.

#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "post/cdf.glsl"

// What `code` becomes.
uint lut_entry(uint image, uint code, uint max_code);

// The word at which an image's cumulative counts start.
uint cdf_of(uint image)
{
    return p.cumulative + image * CHANNELS * results.stride;
}

// Of all the image's channels together.
uvec2 count_up_to(uint first, uint bin)
{
    uvec2 count = uvec2(0);
    [[unroll]] for (uint channel = 0; channel < CHANNELS; channel++)
        count = u64_sum(count, uvec2(counts[first + channel * results.stride + bin], 0));
    return count;
}

// Rounded down. The share has 32 bits after the point.
uvec2 share_of(uvec2 total, uint share)
{
    return u64_sum(u64_product(total.y, share), uvec2(u64_product(total.x, share).y, 0));
}

// That of the first sample after this share of them.
uint bin_past(uint first, uint share)
{
    return bin_of_rank(first, u64_sum(share_of(total_in(first), share), uvec2(1, 0)));
}

void write_luts()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.histograms * results.bins; i += grid_size()) {
        uint image = i / results.bins;
        uint code = i % results.bins;
        counts[p.luts + image * results.stride + code] = lut_entry(image, code, results.bins - 1);
    }
}
