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
        uint total = total_in(first);
        uint fraction = head.fractions + 2 * (i % p.fractions);
        // So many samples lie up to the quantile, with 32 bits after the point.
        uvec2 goal = u64_sum(u64_product(total, entries[fraction + 1]), uvec2(u64_product(total, entries[fraction]).y, 0));
        uint bin = bin_of_rank(first, max(goal.y + uint(goal.x != 0), 1));
        uint before = bin == 0 ? 0 : counts[first + bin - 1];
        float part = (float(goal.y - before) + float(goal.x) / 4294967296.0) / float(counts[first + bin] - before);
        uint axis = histogram % CHANNELS;
        uint flags = p.axis_flags >> 8 * axis;
        uvec2 quantile = uvec2(0, F32_NAN);
        if (total != 0)
            quantile = uvec2(bin, floatBitsToUint(value_within(edges_of(axis, flags, bin), flags, min(part, 1))));
        write_u64(p.quantiles + QUANTILE_WORDS * i, quantile);
    }
}
