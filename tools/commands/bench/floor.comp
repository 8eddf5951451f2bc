#version 450
// Only reads the input: the least time that any histogram of it can take.

layout(local_size_x_id = 0) in;
layout(binding = 0, std430) restrict readonly buffer Samples {
    uvec4 vectors[];
};
layout(binding = 1, std430) restrict writeonly buffer Sink {
    uint sink;
};
layout(push_constant) uniform Push {
    uint count;
};

void main()
{
    uint grid = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    uint i = gl_GlobalInvocationID.x;
    uvec4 sum = uvec4(0);
    for (; i + 3 * grid < count; i += 4 * grid)
        sum += vectors[i] + vectors[i + grid] + vectors[i + 2 * grid] + vectors[i + 3 * grid];
    for (; i < count; i += grid)
        sum += vectors[i];
    // Almost never true, but the compiler cannot know, and so must keep the loads.
    if (sum.x + sum.y + sum.z + sum.w == 0x5bd1e995u)
        sink = 1;
}
