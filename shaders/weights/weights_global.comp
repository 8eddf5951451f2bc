#version 450
// The global strategy for weights.
// Reads one piece of the input, with its weights. Writes the counts and the superaccumulators, by atomics.
// Each run of equal keys is summed in registers first.
#extension GL_GOOGLE_include_directive : require
#define WEIGHTED
#include "kernel.glsl"
#include "bin/bin.glsl"
#include "count/counts.glsl"
#include "weights/runs.glsl"
#include "weights/pixels.glsl"

void store_run()
{
    store_run_globally();
}

void main()
{
    end_run();
    count_pixels();
    end_run();
}
