#version 450
// The private strategy: COPIES histograms in shared memory, summed and flushed once.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "keys.glsl"

// Copies are interleaved, so a lane's copy lives in that lane's bank and a subgroup's atomics never collide.
// With more copies than lanes, neighbouring subgroups get different ones.
shared uint table[SHARED_WORDS];

void count_key(uint key, uint place)
{
    atomicAdd(table[key * COPIES + gl_LocalInvocationIndex % COPIES], 1);
}

void main()
{
    uint keys = (p.counts.bins + OUTSIDE_COUNTERS) * CHANNELS;
    for (uint i = gl_LocalInvocationIndex; i < keys * COPIES; i += gl_WorkGroupSize.x)
        table[i] = 0;
    barrier();

    count_input();
    barrier();

    for (uint key = gl_LocalInvocationIndex; key < keys; key += gl_WorkGroupSize.x) {
        uint sum = 0;
        // Each lane starts at another copy, to read from another bank.
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++)
            sum += table[key * COPIES + (copy + key) % COPIES];
        if (sum != 0)
            add_to_key(key, sum);
    }
}
