#version 450
// Quantiles, an invocation for each fraction of each histogram.
// Reads the cumulative counts; and the edges, from the table or from an automatic range. Writes a vkhist_quantile
// for each.
// A binary search finds the bin, and the value is interpolated in it.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "table.glsl"
#include "math/uint64.glsl"
#include "math/f64_to_f32.glsl"
#include "post/cdf.glsl"

const uint F32_NAN = 0x7fc00000u;

uvec2 count_up_to(uint first, uint bin)
{
    uint narrow = counts[first + bin];
    return narrow != ~0u ? uvec2(narrow, 0) : read_u64(p.cumulative_64 + 2 * (first - p.cumulative + bin));
}

// For whole numbers, the edges are the first in the bin and the first past it.
vec2 edges_of(uint axis, uint flags, uint bin)
{
    if ((flags & EDGES_AUTOMATIC) == 0) {
        uint at = head.fractions + 2 * p.fractions + axis * (results.bins + 1) + bin;
        return uintBitsToFloat(uvec2(entries[at], entries[at + 1]));
    }
    uint at = p.ranges + axis * RANGE_WORDS;
    float lo = narrowed(at, 127);
    float hi = narrowed(at + 2, 127);
    vec2 shares = vec2(bin, bin + 1) / head.bins[axis];
    vec2 edges = (flags & EDGES_LOG) != 0 ? exp2(mix(vec2(log2(max(lo, 1.2e-38))), vec2(log2(max(hi, 1.2e-38))), shares))
                                          : lo * (1 - shares) + hi * shares;
    bool last = bin + 1 == head.bins[axis];
    edges = vec2(bin == 0 ? lo : edges.x, last ? hi : edges.y);
    return (flags & EDGES_WHOLE) == 0 ? edges : vec2(ceil(edges.x), last ? floor(hi) + 1 : ceil(edges.y));
}

float value_within(vec2 edges, uint flags, float part)
{
    if ((flags & EDGES_WHOLE) != 0)
        return edges.x + clamp(ceil(part * (edges.y - edges.x)), 1, max(edges.y - edges.x, 1)) - 1;
    // All that is known of an endless bin is its finite edge.
    bvec2 endless = equal(floatBitsToUint(edges) << 1, uvec2(0xff000000u));
    if (any(endless))
        return endless.x ? edges.y : edges.x;
    return clamp(edges.x * (1 - part) + edges.y * part, edges.x, edges.y);
}

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.histograms * p.fractions; i += grid_size()) {
        uint histogram = i / p.fractions;
        uint first = p.cumulative + histogram * results.stride;
        uvec2 total = total_in(first);
        uint fraction = head.fractions + 2 * (i % p.fractions);
        // So many samples lie up to the quantile, with 64 bits after the point.
        uvec4 goal = u128_product(total, uvec2(entries[fraction], entries[fraction + 1]));
        bool rounds_up = goal.xy != uvec2(0) || goal.zw == uvec2(0);
        uint bin = bin_of_rank(first, u64_sum(goal.zw, uvec2(uint(rounds_up), 0)));
        // One bin has under 2^32, so the low words will do.
        uint before = bin == 0 ? 0 : count_up_to(first, bin - 1).x;
        float part = (float(goal.z - before) + float(goal.y) / 4294967296.0) / float(count_up_to(first, bin).x - before);
        uint axis = histogram % CHANNELS;
        uint flags = p.axis_flags >> 8 * axis;
        uvec2 quantile = uvec2(0, F32_NAN);
        if (total != uvec2(0))
            quantile = uvec2(bin, floatBitsToUint(value_within(edges_of(axis, flags, bin), flags, min(part, 1))));
        write_u64(p.quantiles + QUANTILE_WORDS * i, quantile);
    }
}
