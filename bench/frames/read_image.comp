#version 450
// Only reads an image: the least time that any histogram of it can take. Each invocation reads ROWS texels at a
// time, and a workgroup goes down the image.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const uint ROWS = 1;
layout(binding = 0) uniform texture2D image;
layout(binding = 1, std430) restrict writeonly buffer Sink {
    uint sink;
};
layout(push_constant) uniform Push {
    uint height;
};

void main()
{
    vec3 sum = vec3(0);
    uint block = ROWS * gl_WorkGroupSize.y;
    for (uint y = gl_WorkGroupID.y * block + gl_LocalInvocationID.y; y < height; y += gl_NumWorkGroups.y * block) {
        [[unroll]] for (uint i = 0; i < ROWS; i++)
            sum += texelFetch(image, ivec2(gl_GlobalInvocationID.x, min(y + i * gl_WorkGroupSize.y, height - 1)), 0).rgb;
    }
    // Almost never true, but the compiler cannot know, and so must keep the loads.
    if (sum.r + sum.g + sum.b == -1.5)
        sink = 1;
}
