#version 450
// The global strategy for weights.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// Each run of equal keys is summed in registers first.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "bin/keys.glsl"
#include "weights/runs.glsl"

void store_run()
{
    store_run_globally();
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    add_weights(keys, present, weights);
}

void main()
{
    begin_input();
    end_run();
    read_input();
    end_run();
}
