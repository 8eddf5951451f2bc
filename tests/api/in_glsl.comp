#version 450
#extension GL_GOOGLE_include_directive : require

layout(binding = 0, std430) readonly buffer Input {
    uint words[];
};
layout(binding = 1, std430) writeonly buffer Output {
    uint found[];
};
layout(push_constant) uniform Push {
    uint pushed;
};

#define INPUT(index) words[index]
#define OUTPUT(index, word) found[index] = word
#define BITS floatBitsToUint
#include "shader_include.glsl"

void main()
{
    read_all(pushed);
}
