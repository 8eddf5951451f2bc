#version 450
// The cumulative counts in 64 bits, as cumulate.glsl has it; and then quantiles, an invocation for each fraction.
// Also reads the edges, from the table or from an automatic range. Writes a vkhist_quantile for each fraction.
// A binary search finds the span, a walk finds the bin, and the value is interpolated in it.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "table.glsl"
#include "math/uint64.glsl"
#include "math/f64_to_f32.glsl"

uint saturated(uvec2 sum)
{
    return sum.y == 0 ? sum.x : ~0u;
}

#define SUMMAND uvec2
#define SUM_OF u64_sum
#define SUMMAND_OF(count) uvec2(count, 0)
#define COUNT_OF saturated
#include "post/cumulate.glsl"

const uint F32_NAN = 0x7fc00000u;

shared uvec2 before_spans[MAX_SCAN_SIZE];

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

// The bin of the sample with this rank, from 1, which lies in the workgroup's part.
uint bin_of_rank(uvec2 rank, out uvec2 before)
{
    uint span = 0;
    [[dont_unroll]] for (uint step = MAX_SCAN_SIZE / 2; step != 0; step /= 2) {
        if (span + step < gl_WorkGroupSize.x && u64_less(before_spans[span + step], rank))
            span += step;
    }
    before = before_spans[span];
    uint bin = span_of(span).x;
    [[dont_unroll]] for (; u64_less(u64_sum(before, count_in(bin)), rank); bin++)
        before = u64_sum(before, count_in(bin));
    return bin;
}

void main()
{
    uvec2 total = gl_NumWorkGroups.z == 1 ? uvec2(0) : sum_of_first(own_bins());
    uvec2 reached;
    before_spans[gl_LocalInvocationIndex] = cumulate(reached);
    total = gl_NumWorkGroups.z == 1 ? reached : total;
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < p.fractions && own_bins() != 0; i += gl_WorkGroupSize.x) {
        uint at = p.quantiles + QUANTILE_WORDS * (histogram_index() * p.fractions + i);
        if (total == uvec2(0) && gl_WorkGroupID.z == 0)
            write_u64(at, uvec2(0, F32_NAN));
        // So many samples lie up to the quantile, with 64 bits after the point.
        uvec4 goal = u128_product(total, uvec2(entries[head.fractions + 2 * i], entries[head.fractions + 2 * i + 1]));
        uvec2 rank = u64_sum(goal.zw, uvec2(uint(goal.xy != uvec2(0) || goal.zw == uvec2(0)), 0));
        if (!u64_less(before_spans[0], rank) || u64_less(reached, rank))
            continue;
        uvec2 before;
        uint bin = bin_of_rank(rank, before);
        // One bin has under 2^32, so the low words will do.
        float part = (float(goal.z - before.x) + float(goal.y) / 4294967296.0) / float(count_in(bin).x);
        uint axis = histogram_index() % CHANNELS;
        uint flags = p.axis_flags >> 8 * axis;
        write_u64(at, uvec2(bin, floatBitsToUint(value_within(edges_of(axis, flags, bin), flags, min(part, 1)))));
    }
}
