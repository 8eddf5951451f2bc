#version 450
// Draws one of the screen's panels: the scene with its exposure, the same with none, or its histogram.
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

layout(binding = 0) uniform sampler2D scene;

// Of the default bins, which start at -17 stops, the panel shows those from -11 to 7.
const float BINS_A_STOP = 8;
const vec2 SHOWN_STOPS = vec2(-11, 7);

vec3 histogram()
{
    float stops = mix(SHOWN_STOPS.x, SHOWN_STOPS.y, place.x);
    float count = vkhist_bin_count(0, 0, uint((stops + 17) * BINS_A_STOP));
    vec2 size = textureSize(scene, 0);
    if (abs(stops - vkhist_adapted()) < 0.1)
        return vec3(1, 0.35, 0.02);
    return vec3(1 - place.y < 4 * sqrt(count / (size.x * size.y)) ? 0.6 : 0.02);
}

void main()
{
    vec3 exposed = texture(scene, place).rgb * vkhist_gain(gain_offset);
    vec3 light = panel == 0 ? exposed : exposed / vkhist_scale();
    colour = vec4(panel == 2 ? histogram() : 1 - exp(-1.3 * light), 1);
}
