#version 450
// Otsu's threshold, a workgroup for each histogram.
// Reads the counts. Writes the threshold's bin.
// A scan gives each candidate's lower class. Their between-class variances are compared exactly, as big integers.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/uint64.glsl"
#include "math/bigint.glsl"
// A class of samples: how many, and the two words of the sum of their bins.
#define SUMMAND uvec3
#define SUM_OF(a, b) uvec3((a).x + (b).x, u64_sum((a).yz, (b).yz))
#include "post/spans.glsl"

// A lower class, and its last bin.
shared uvec4 bests[MAX_SCAN_SIZE];

uvec3 whole;

uvec3 class_in(uint bin)
{
    uint count = counts[results.counts + histogram_index() * results.stride + bin];
    return uvec3(count, u64_product(count, bin));
}

// The variance between the classes goes as gap^2 / (lower count * upper count). This is it, multiplied by the
// denominators of both. A gap has up to 78 bits, and a denominator 62.
bigint merit(uvec3 lower, uvec3 rival)
{
    uvec3 gap = bigint_difference(bigint_product(bigint_from(uvec3(whole.yz, 0)), uvec3(lower.x, 0, 0)),
                                bigint_product(bigint_from(uvec3(lower.yz, 0)), uvec3(whole.x, 0, 0)));
    uvec2 denominator = u64_product(max(rival.x, 1), max(whole.x - rival.x, 1));
    return bigint_product(bigint_product(bigint_from(gap), gap), uvec3(denominator, 0));
}

uvec4 better_of(uvec4 earlier, uvec4 later)
{
    return bigint_less(merit(earlier.xyz, later.xyz), merit(later.xyz, earlier.xyz)) ? later : earlier;
}

void main()
{
    uvec2 span = own_span();
    uvec3 own = uvec3(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own = SUM_OF(own, class_in(bin));
    uvec3 lower = scan(own, whole);
    uvec4 best = uvec4(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        uvec3 added = class_in(bin);
        lower = SUM_OF(lower, added);
        if (added.x != 0)
            best = better_of(best, uvec4(lower, bin));
    }
    uint index = gl_LocalInvocationIndex;
    [[dont_unroll]] for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
        bests[index] = best;
        barrier();
        if (index % (2 * reach) == 0)
            best = better_of(best, bests[index + reach]);
        barrier();
    }
    if (index == 0 && histogram_index() < p.histograms)
        counts[p.otsu + histogram_index()] = best.w;
}
