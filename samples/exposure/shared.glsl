// What both fragment shaders are given. renderer.h has the same push constants.

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 colour;

layout(binding = 1, std430) readonly buffer Exposure {
    uint exposure[];
};
layout(binding = 2, std430) readonly buffer Results {
    uint results[];
};
layout(push_constant) uniform Push {
    float day; // from 0 to 1
    uint panel;
    uint gain_offset;
};

#define VKHIST_EXPOSURE_WORD(index) exposure[index]
#define VKHIST_RESULTS_WORD(index) results[index]
#include "vkhist_shader.h"
