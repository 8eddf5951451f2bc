#version 450
// The private strategy: privatization.
// Reads one piece of the input. Writes the counts, by atomics.
// A workgroup counts into COPIES histograms in shared memory, then sums them and flushes once.
#extension GL_GOOGLE_include_directive : require
#define UNROLL
#include "kernel.glsl"
#include "count/keys.glsl"

// Copies are interleaved, so a lane's copy lives in that lane's bank and a subgroup's atomics never collide.
// With more copies than lanes, neighbouring subgroups get different ones.
shared uint lds[SHARED_WORDS];

// With fewer copies than banks, keys with the same low bits would meet in one bank, and such data is common
// (10-bit video in 16-bit words, sparse bit patterns). So keys are shuffled within each block.
uint first_copy(uint key)
{
    return (COPIES < KEY_BLOCK ? key ^ (key / KEY_BLOCK % KEY_BLOCK) : key) * COPIES;
}

void count_key(uint key, uint place)
{
    atomicAdd(lds[first_copy(key) + gl_LocalInvocationIndex % COPIES], 1);
}

void begin_counting()
{
    uint words = (key_count() + KEY_BLOCK - 1) / KEY_BLOCK * KEY_BLOCK * COPIES;
    for (uint i = gl_LocalInvocationIndex; i < words; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();
}

void main()
{
#ifndef PIXELS
    begin_counting();
#endif
    count_input();
    barrier();

    uint keys = key_count();
    for (uint key = gl_LocalInvocationIndex; key < keys; key += gl_WorkGroupSize.x) {
        uint sum = 0;
        // Each lane starts at another copy, to read from another bank.
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++)
            sum += lds[first_copy(key) + key % COPIES ^ copy];
        if (sum != 0)
            add_to_key(key, sum);
    }
}
