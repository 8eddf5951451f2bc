#version 450
// Zeroes the results.
// Reads nothing. Writes `items` words of them.
// It is a kernel, not vkCmdFillBuffer, so that callers synchronize with one stage and need no transfer usage.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size())
        counts[p.output_start + i] = 0;
}
