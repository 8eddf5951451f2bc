#version 450
// Otsu's threshold, a workgroup for each histogram.
// Reads the counts. Writes the threshold's bin.
// A scan gives each candidate's lower class. Floats rule most candidates out, and the between-class variances of the
// others are compared exactly, as big integers.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/uint64.glsl"
#include "math/bigint.glsl"
// A class of samples: how many, and the sum of their bins. Each has 64 bits, for accumulated recordings.
#define SUMMAND uvec4
#define SUM_OF(a, b) uvec4(u64_sum((a).xy, (b).xy), u64_sum((a).zw, (b).zw))
#include "post/spans.glsl"

// The variance between the classes goes as gap^2 / sizes. A gap has up to 111 bits, and sizes 94.
struct split {
    uvec4 gap;
    uvec3 sizes; // the product of the two classes' counts
    uint bin;    // the lower class's last
};

const uint NO_BIN = ~0u;

shared uvec4 best_gaps[MAX_SCAN_SIZE / 2];
shared uvec4 best_sizes[MAX_SCAN_SIZE / 2]; // and the bin

uint count_in(uint bin)
{
    return counts[results.counts + histogram_index() * results.stride + bin];
}

uvec4 with_bin(uvec4 samples, uint bin, uint count)
{
    return SUM_OF(samples, uvec4(count, 0, u64_product(count, bin)));
}

float mean_of(uvec2 count, uvec2 sum)
{
    const vec2 WORDS = vec2(1, 4294967296.0);
    return dot(vec2(sum), WORDS) / max(dot(vec2(count), WORDS), 1);
}

// In a best split, no sample is nearer to the other class's mean than to its own (Lloyd's condition). The floats
// are off by under a fifth of a bin, and get half of one. The upper class has a sample in bin `next`, or before it.
bool may_be_best(uint bin, uint next, uvec4 lower, uvec4 whole)
{
    float upper_mean = mean_of(u64_difference(whole.xy, lower.xy), u64_difference(whole.zw, lower.zw));
    float middle = (mean_of(lower.xy, lower.zw) + upper_mean) / 2;
    return middle > float(bin) - 0.5 && middle < float(next) + 0.5;
}

split split_at(uint bin, uvec4 lower, uvec4 whole)
{
    uvec4 more = u128_product(whole.zw, lower.xy);
    uvec4 less = u128_product(lower.zw, whole.xy);
    uvec2 borrow = uvec2(uint(u64_less(more.xy, less.xy)), 0);
    return split(uvec4(u64_difference(more.xy, less.xy), u64_difference(more.zw, u64_sum(less.zw, borrow))),
                 u128_product(lower.xy, u64_difference(whole.xy, lower.xy)).xyz, bin);
}

// The variance of `own`, times the sizes of both.
bigint merit(split own, split rival)
{
    return bigint_product(bigint_product(bigint_from(own.gap), own.gap), uvec4(rival.sizes, 0));
}

split better_of(split earlier, split later)
{
    bool later_wins = later.gap != uvec4(0);
    if (later_wins && earlier.gap != uvec4(0))
        later_wins = bigint_less(merit(earlier, later), merit(later, earlier));
    return later_wins ? later : earlier;
}

void main()
{
    uvec2 span = span_of(gl_LocalInvocationIndex);
    uvec4 own = uvec4(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own = with_bin(own, bin, count_in(bin));
    uvec4 whole;
    uvec4 lower = scan(own, whole);
    // The middle stays if there is nothing to split.
    split best = split(uvec4(0), uvec3(1, 0, 0), (results.bins - 1) / 2);
    // A split after a bin is tried once the next bin with samples is known, or the span ends.
    uint last = NO_BIN;
    [[dont_unroll]] for (uint bin = span.x; bin <= span.y && span.x < span.y; bin++) {
        // After the last bin comes a counter of samples outside, but there is no split there.
        uint count = count_in(bin);
        if (count == 0 && bin < span.y)
            continue;
        if (last != NO_BIN && may_be_best(last, count != 0 ? bin : results.bins, lower, whole))
            best = better_of(best, split_at(last, lower, whole));
        lower = with_bin(lower, bin, count);
        last = bin;
    }
    // Each round pairs neighbours, so that a tie goes to the lower bin.
    uint index = gl_LocalInvocationIndex;
    [[dont_unroll]] for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
        uint pair = index / (2 * reach);
        if (index % (2 * reach) == reach) {
            best_gaps[pair] = best.gap;
            best_sizes[pair] = uvec4(best.sizes, best.bin);
        }
        barrier();
        if (index % (2 * reach) == 0)
            best = better_of(best, split(best_gaps[pair], best_sizes[pair].xyz, best_sizes[pair].w));
        barrier();
    }
    if (index == 0 && histogram_index() < p.histograms)
        counts[p.otsu + histogram_index()] = best.bin;
}
