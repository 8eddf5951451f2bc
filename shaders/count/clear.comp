#version 450
// Zeroes the results; or writes a blocking call's serial number.
// Reads nothing. Writes `value` to `items` words.
// It is a kernel, not vkCmdFillBuffer, so that callers synchronize with one stage and need no transfer usage.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size())
        counts[p.output_start + i] = p.value;
}
