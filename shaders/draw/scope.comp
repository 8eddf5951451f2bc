#version 450
// Draws a scope, an invocation for each pixel.
// Reads the counts. Writes the output image.
// drawing.h has the colours. For a histogram, each workgroup first finds the scale, as src/cpu/draw.c does.
#extension GL_GOOGLE_include_directive : require

#define PARAMS scope_params
#include "kernel.glsl"

layout(binding = BINDING_COUNTS, std430) restrict readonly buffer Counts {
    uint counts[];
};
layout(binding = BINDING_OUTPUT_IMAGE, rgba8) uniform restrict writeonly image2D drawing;

#include "draw/drawing.h"

// The bars that reach a height, for each bit of the search and then for 1.
shared uint reaching[33];
shared uint tallest;

// The whole workgroup calls these two together.
uint bars_reaching(uint height, uint turn)
{
    uint own = 0;
    uint most = 0;
    for (uint channel = 0; channel < p.channels; channel++) {
        for (uint bin = gl_LocalInvocationIndex; bin < p.bins; bin += gl_WorkGroupSize.x) {
            uint count = counts[results.counts + channel * p.stride + bin];
            own += uint(count >= height);
            most = max(most, count);
        }
    }
    if (own != 0)
        atomicAdd(reaching[turn], own);
    if (own != 0 && turn == 32)
        atomicMax(tallest, most);
    barrier();
    return reaching[turn];
}

// The height of a rank is found bit by bit, from the highest down.
float find_full_count()
{
    if (gl_LocalInvocationIndex <= 32)
        reaching[gl_LocalInvocationIndex] = 0;
    if (gl_LocalInvocationIndex == 0)
        tallest = 0;
    barrier();
    uint rank = rank_under_spikes(p, bars_reaching(1, 32));
    uint height = 0;
    [[dont_unroll]] for (uint bit = uint(findMSB(tallest)); bit < 32; bit--)
        height |= bars_reaching(height | 1u << bit, bit) >= rank ? 1u << bit : 0;
    return full_count(tallest, height);
}

void main()
{
    float full = p.kind == SCOPE_HISTOGRAM ? find_full_count() : 0;
    uint x = gl_GlobalInvocationID.x / SCOPE_TILE_HEIGHT;
    uint y = gl_WorkGroupID.y * SCOPE_TILE_HEIGHT + gl_LocalInvocationIndex % SCOPE_TILE_HEIGHT;
    if (x >= p.width || y >= p.height)
        return;
    colour_sum sum = scope_at(p, results.counts, full, x, y);
    imageStore(drawing, ivec2(x + p.left, y + p.top), vec4(vec3(sum.rgb[0], sum.rgb[1], sum.rgb[2]) / 255, 1));
}
