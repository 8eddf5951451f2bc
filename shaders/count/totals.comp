#version 450
// Adds one recording's counts to running totals, which never wrap.
// Reads and writes the 32-bit counts, and the totals at BINDING_OUTPUT.
// A recording always counts from zero, and under 2^32. For 64-bit totals, its counts are then moved to those. 32-bit
// totals lie where it counts, so they are set aside before it, and added afterwards: up to 2^32 - 1.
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
        uint left = 0;
        if (mode == MODE_SET_ASIDE) {
            totals[p.output_start + i] = amount;
        } else if (mode == MODE_SATURATE) {
            left = saturated_sum(amount, totals[p.output_start + i]);
        } else if (amount != 0) {
            uint at = p.output_start + 2 * i;
            uint carry;
            totals[at] = uaddCarry(totals[at], amount, carry);
            totals[at + 1] += carry;
        }
        if (left != amount)
            counts[results.counts + i] = left;
    }
}
