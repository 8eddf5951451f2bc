#version 450
// Moves the 32-bit counts of one recording into the 64-bit totals, which the scratch's descriptor shows.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"

layout(binding = BINDING_SCRATCH, std430) restrict buffer Totals {
    uint totals[];
};

void main()
{
    for (uint i = gl_GlobalInvocationID.x; i < p.items; i += grid_size()) {
        uint amount = counts[results.counts + i];
        if (amount == 0)
            continue;
        uint at = p.output_start + 2 * i;
        uint carry;
        totals[at] = uaddCarry(totals[at], amount, carry);
        totals[at + 1] += carry;
        counts[results.counts + i] = 0;
    }
}
