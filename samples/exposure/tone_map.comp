#version 450
// Exposes the scene by what vkhist left in the buffer, and writes it into its place in the strip.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) uniform texture2D scene;
layout(binding = 2, std430) readonly buffer Exposure {
    float scale; // the first field of a vkhist_exposure
};
layout(binding = 3, std430) writeonly buffer Strip {
    uint strip[];
};
layout(push_constant) uniform Push {
    float day;
    uint left; // of this frame in the strip
    uint strip_width;
};

uint shown(vec3 light)
{
    return packUnorm4x8(vec4(pow(1 - exp(-1.3 * light), vec3(1 / 2.2)), 1));
}

// The lower row has no exposure, to compare.
void main()
{
    uvec2 place = gl_GlobalInvocationID.xy;
    vec3 light = texelFetch(scene, ivec2(place), 0).rgb;
    strip[place.y * strip_width + left + place.x] = shown(light * scale);
    strip[(place.y + textureSize(scene, 0).y) * strip_width + left + place.x] = shown(light);
}
