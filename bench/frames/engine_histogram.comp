#version 450
// The baseline, as engines usually have it: 16x16 workgroups, one pixel an invocation, and one histogram in shared
// memory, which each workgroup adds to the global one. Its bins are as wide as the library's, and bin 0 is black.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 16, local_size_y = 16) in;
layout(constant_id = 0) const bool SKIPS_EMPTY_BINS = false;
layout(binding = 0) uniform texture2D image;
layout(binding = 1, std430) restrict buffer Meter {
    uint counts[256];
};

shared uint group_counts[256];

void main()
{
    group_counts[gl_LocalInvocationIndex] = 0;
    barrier();
    if (all(lessThan(gl_GlobalInvocationID.xy, uvec2(textureSize(image, 0))))) {
        float luminance = dot(texelFetch(image, ivec2(gl_GlobalInvocationID.xy), 0).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(group_counts[uint(clamp(8 * (log2(max(luminance, 1e-9)) + 17) + 1, 0, 255))], 1);
    }
    barrier();
    uint count = group_counts[gl_LocalInvocationIndex];
    if (!SKIPS_EMPTY_BINS || count != 0)
        atomicAdd(counts[gl_LocalInvocationIndex], count);
}
