#version 450
// Makes CLAHE's LUTs, a workgroup for each tile.
// Reads the counts. Writes the LUTs.
// What passes the clip limit in a bin is spread over all the bins, and the cumulative counts are scaled to the
// levels. A tile with nothing counted gets the identity. src/cpu/reference/clahe.c makes the same LUTs.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "post/level.glsl"
// What stays in the bins, and what is cut off.
#define SUMMAND uvec2
#include "post/spans.glsl"

shared uint counted;

// Of the whole tile. The whole workgroup calls it together.
uint count_in(uint first, uvec2 span)
{
    if (gl_LocalInvocationIndex == 0)
        counted = 0;
    uint own = 0;
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++)
        own += counts[first + bin];
    barrier();
    atomicAdd(counted, own);
    barrier();
    return counted;
}

void main()
{
    uint first = histogram_index() * results.stride;
    uint bins = results.bins;
    uint white = p.correction.white;
    uvec2 span = span_of(gl_LocalInvocationIndex);
    uint pixels = count_in(results.counts + first, span);
    uint factor = max(p.correction.ample / max(pixels, 1), 1);
    uint limit = max(u64_scaled(u64_product(pixels * factor, p.correction.clip), -CLIP_BITS), 1);
    uvec2 own = uvec2(0);
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        uint count = counts[results.counts + first + bin] * factor;
        own += uvec2(min(count, limit), count - min(count, limit));
    }
    uvec2 total;
    uint so_far = scan(own, total).x;
    // What does not divide goes one each to evenly spaced bins, from bin 0 on.
    uint rest = total.y % bins;
    uint spacing = bins / max(rest, 1);
    parts scale = scale_for(white, max(pixels * factor, 1));
    [[dont_unroll]] for (uint bin = span.x; bin < span.y; bin++) {
        so_far += min(counts[results.counts + first + bin] * factor, limit);
        uint dealt = (bin + 1) * (total.y / bins) + min(bin / spacing + 1, rest);
        counts[p.luts + first + bin] = pixels == 0 ? bin * white / (bins - 1) : scaled_level(so_far + dealt, scale, white);
    }
}
