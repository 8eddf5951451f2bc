#version 450
// A prefix sum of each histogram.
// Reads counts at BINDING_SAMPLES: the binding's own, or those of a target to match. Writes the cumulative counts.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#define SUMMAND uint
#include "post/spans.glsl"

layout(binding = BINDING_SAMPLES, std430) readonly buffer Source {
    uint source[];
};

void main()
{
    uint first = histogram_index() * results.stride;
    uvec2 span = own_span();
    uint own = 0;
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own += source[p.source + first + bin];
    uint total;
    uint so_far = scan(own, total);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        so_far += source[p.source + first + bin];
        counts[p.cumulative + first + bin] = so_far;
    }
}
