// A prefix sum of each histogram. Accumulated recordings can pass 32 bits in all; the sums then stop at 2^32 - 1.
// Reads counts at BINDING_SAMPLES: the binding's own, or those of a target to match. Writes the cumulative counts.
// The kernel defines what a scan needs, and SUMMAND_OF and COUNT_OF, to go from a count to a sum and back.
//
// The workgroups of a long histogram do not wait for each other: each adds up all the bins before its own part.

#include "post/spans.glsl"

layout(binding = BINDING_SAMPLES, std430) readonly buffer Source {
    uint source[];
};

// So many loads are in flight at once.
const uint LOADS = 16;

SUMMAND count_in(uint bin)
{
    return SUMMAND_OF(source[p.source + histogram_index() * results.stride + bin]);
}

// The whole workgroup calls this together.
SUMMAND sum_of_first(uint bins)
{
    SUMMAND own = SUMMAND(0);
    [[dont_unroll]] for (uint bin = gl_LocalInvocationIndex; bin < bins; bin += LOADS * gl_WorkGroupSize.x) {
        [[unroll]] for (uint i = 0; i < LOADS; i++) {
            uint next = bin + i * gl_WorkGroupSize.x;
            own = SUM_OF(own, count_in(min(next, bins - 1)) * uint(next < bins));
        }
    }
    SUMMAND total;
    scan(own, total);
    barrier();
    return total;
}

// Returns the sum of the bins before this invocation's span. `reached` is that to the end of the workgroup's part.
SUMMAND cumulate(out SUMMAND reached)
{
    SUMMAND before = gl_WorkGroupID.z == 0 ? SUMMAND(0) : sum_of_first(span_of(0).x);
    uvec2 span = span_of(gl_LocalInvocationIndex);
    SUMMAND own = SUMMAND(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own = SUM_OF(own, count_in(bin));
    SUMMAND start = scan(own, reached);
    start = SUM_OF(before, start);
    reached = SUM_OF(before, reached);
    SUMMAND so_far = start;
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        so_far = SUM_OF(so_far, count_in(bin));
        counts[p.cumulative + histogram_index() * results.stride + bin] = COUNT_OF(so_far);
    }
    return start;
}
