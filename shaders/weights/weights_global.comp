#version 450
// The global strategy for weights: each run goes to the sums in device memory.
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
