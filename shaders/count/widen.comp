#version 450
// Adds one recording to the 64-bit totals.
// Reads the 32-bit counts, and zeroes them. Writes the totals, at BINDING_OUTPUT.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#include "kernel.glsl"
#include "results.glsl"

layout(binding = BINDING_OUTPUT, std430) restrict buffer Totals {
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
