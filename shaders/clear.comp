#version 450
// Zeroes the counts. A kernel, not vkCmdFillBuffer, so that callers synchronize with one stage and need no
// transfer usage.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "counts.glsl"

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.counts.channels * p.counts.stride; i += grid_size())
        counts[p.counts.start + i] = 0;
}
