#version 450
// A prefix sum of each histogram.
// Reads counts at BINDING_SAMPLES: the binding's own, or those of a target to match. Writes the cumulative counts.
// Those of accumulated recordings can pass 32 bits. They stop at 2^32 - 1, and from there on quantiles get a copy in 64.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/uint64.glsl"
#define SUMMAND uvec2
#define SUM_OF u64_sum
#include "post/spans.glsl"

layout(binding = BINDING_SAMPLES, std430) readonly buffer Source {
    uint source[];
};

void main()
{
    uint first = histogram_index() * results.stride;
    uvec2 span = own_span();
    uvec2 own = uvec2(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own = u64_sum(own, uvec2(source[p.source + first + bin], 0));
    uvec2 total;
    uvec2 so_far = scan(own, total);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        so_far = u64_sum(so_far, uvec2(source[p.source + first + bin], 0));
        uint narrow = so_far.y == 0 ? so_far.x : ~0u;
        counts[p.cumulative + first + bin] = narrow;
        if (narrow == ~0u && p.fractions != 0)
            write_u64(p.cumulative_64 + 2 * (first + bin), so_far);
    }
}
