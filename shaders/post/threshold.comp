#version 450
// The LUT of a threshold: white above the bin that otsu.comp found, and black up to it.
#extension GL_GOOGLE_include_directive : require
#include "post/lut.glsl"

uint lut_entry(uint image, uint code, uint max_code)
{
    return code > counts[p.otsu + image] ? max_code : 0;
}
