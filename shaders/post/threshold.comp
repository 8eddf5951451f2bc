#version 450
// A threshold: white above it, and black up to it.
// Reads the bin that otsu.comp found. Writes the LUTs.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    return code > counts[p.otsu + image] ? max_code : 0;
}

void main()
{
    write_luts();
}
