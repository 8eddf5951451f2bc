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

// The height of a rank is found by a radix selection, a digit at a time from the highest.
const uint DIGIT_BITS = 4;
const uint RADIX = 1 << DIGIT_BITS;
const uint TALLIES = 32 / DIGIT_BITS * RADIX;
shared uint tallies[TALLIES];
shared uint used;
shared uint tallest;

#define EACH_BAR(statement)                                                                                  \
    for (uint channel = 0; channel < p.channels; channel++) {                                                \
        for (uint bin = gl_LocalInvocationIndex; bin < p.bins; bin += gl_WorkGroupSize.x) {                  \
            uint bar = counts[results.counts + channel * p.stride + bin];                                    \
            statement;                                                                                       \
        }                                                                                                    \
    }

// The whole workgroup calls it together.
float find_full_count()
{
    if (gl_LocalInvocationIndex < TALLIES)
        tallies[gl_LocalInvocationIndex] = 0;
    if (gl_LocalInvocationIndex == 0)
        used = tallest = 0;
    barrier();
    uint most = 0;
    EACH_BAR(most = max(most, bar); if (bar != 0) atomicAdd(used, 1))
    atomicMax(tallest, most);
    barrier();

    uint rank = rank_under_spikes(p, used);
    uint height = 0;
    [[dont_unroll]] for (uint place = uint(findMSB(tallest | 1)) / DIGIT_BITS + 1; place-- != 0;) {
        uint shift = place * DIGIT_BITS;
        EACH_BAR(if (bar >> shift >> DIGIT_BITS == height) atomicAdd(tallies[place * RADIX + (bar >> shift) % RADIX], 1))
        barrier();
        uint digit = RADIX - 1;
        for (; digit != 0 && tallies[place * RADIX + digit] < rank; digit--)
            rank -= tallies[place * RADIX + digit];
        height = height * RADIX + digit;
    }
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
