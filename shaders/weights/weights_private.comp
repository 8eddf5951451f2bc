#version 450
// The private strategy for weights, where weights_small.comp will not do.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// Each key has COPIES slots in shared memory, as window.glsl lays them out.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"

const uint WINDOW = 0;

#include "weights/window.glsl"

// By the invocation's Gray code. So even where only every other invocation has a key, it is in all the copies.
uint slot_of(uint key)
{
    return key * COPIES + (gl_LocalInvocationIndex ^ gl_LocalInvocationIndex >> 1) % COPIES;
}

uint key_in(uint slot)
{
    return slot / COPIES;
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    add_weights(keys, present, weights);
}

void main()
{
    begin_input();
    open_window(key_count() * COPIES);
    read_input();
    close_window(key_count() * COPIES);
}
