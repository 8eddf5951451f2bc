#version 450
// The private strategy for weights.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// Each key has COPIES slots in shared memory, as window.glsl lays them out.
#extension GL_GOOGLE_include_directive : require
#define WEIGHTED
#include "kernel.glsl"
#include "bin/bin.glsl"
#include "count/counts.glsl"

const uint WINDOW = 0;

#include "weights/window.glsl"
#include "weights/pixels.glsl"

uint slot_of(uint key)
{
    return key * COPIES + gl_LocalInvocationIndex % COPIES;
}

uint key_in(uint slot)
{
    return slot / COPIES;
}

void main()
{
    open_window(key_count() * COPIES);
    count_pixels();
    close_window(key_count() * COPIES);
}
