// The frame of a kernel that writes a correction's LUT for each image, an invocation for each entry.
// With VKHIST_PER_CHANNEL, each of the AXES colours is an image here. src/cpu/reference/lut.c makes the same LUTs.

#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"

// What `code` becomes.
uint lut_entry(uint image, uint code, uint max_code);

// The word at which an image's cumulative counts start.
uint cdf_of(uint image)
{
    return p.cumulative + image * CHANNELS * results.stride;
}

// The count of the bins up to this one, in all the image's channels together. `first` is from cdf_of.
uvec2 count_up_to(uint first, uint bin)
{
    uvec2 count = uvec2(0);
    [[unroll]] for (uint channel = 0; channel < CHANNELS; channel++)
        count = u64_sum(count, uvec2(counts[first + channel * results.stride + bin], 0));
    return count;
}

uvec2 total_in(uint first)
{
    return count_up_to(first, results.bins - 1);
}

// The first bin whose cumulative count, times `factor`, is at least `goal`; else the last.
uint bin_reaching(uint first, uint factor, uvec2 goal)
{
    uint low = 0;
    for (uint high = results.bins - 1; low < high;) {
        uint middle = (low + high) / 2;
        uvec2 count = count_up_to(first, middle);
        if (u64_less(u64_product(count.x, factor) + uvec2(0, count.y * factor), goal))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// That of the sample with this rank, from 1.
uint bin_of_rank(uint first, uvec2 rank)
{
    return bin_reaching(first, 1, rank);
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
