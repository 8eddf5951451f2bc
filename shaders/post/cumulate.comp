#version 450
// The cumulative counts alone, which need only 32 bits. See cumulate.glsl.
#extension GL_GOOGLE_include_directive : require
#define PARAMS post_params
#include "kernel.glsl"
#include "results.glsl"
#define SUMMAND uint
#define SUM_OF saturated_sum
#define SUMMAND_OF(count) (count)
#define COUNT_OF(sum) (sum)
#include "post/cumulate.glsl"

void main()
{
    uint reached;
    cumulate(reached);
}
