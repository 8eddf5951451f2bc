#version 450
// Hands a recording's transform to the kernels that read the input, whose push constants have no room for it.
// Reads nothing. Writes the table.
#extension GL_GOOGLE_include_directive : require

#define PARAMS transform_params
#define TABLE_ACCESS writeonly
#include "kernel.glsl"
#include "table.glsl"

void main()
{
    head.transform = p;
}
