// What every kernel is given: its specialization constants and push constants.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require
#include "interface/params.h"

layout(local_size_x_id = SPEC_WORKGROUP_SIZE) in;
layout(constant_id = SPEC_SAMPLE_SIZE) const uint SAMPLE_SIZE = 1;
layout(constant_id = SPEC_CHANNELS) const uint CHANNELS = 1; // histograms in a cell
// SPIRV-Cross turns an array's size into a macro, which MoltenVK may leave at this default. So the default
// is all that Metal allows, and no kernel's logic reads the constant. The bytes' table is sized by COPIES,
// whose default is all that Metal allows too.
layout(constant_id = SPEC_SHARED_WORDS) const uint SHARED_WORDS = 8192;
layout(constant_id = SPEC_COPIES) const uint COPIES = 32;
layout(constant_id = SPEC_SLOTS) const uint SLOTS = 1;
layout(constant_id = SPEC_BITS) const uint BITS = 0;
layout(constant_id = SPEC_BUCKETS) const uint BUCKETS = 1;
layout(constant_id = SPEC_KIND) const uint KIND = KIND_UNSIGNED;
layout(constant_id = SPEC_TABLED) const uint TABLED = 0;
layout(constant_id = SPEC_AXES) const uint AXES = 1;
layout(constant_id = SPEC_WEIGHT_SIZE) const uint WEIGHT_SIZE = 0;
layout(constant_id = SPEC_WEIGHT_KIND) const uint WEIGHT_KIND = KIND_UNSIGNED;
layout(constant_id = SPEC_CLOSED) const uint CLOSED = 0; // a line may have a sample on its top edge
layout(constant_id = SPEC_SOURCES) const uint SOURCES = 0; // 0 if samples are read one by one, not as colours
layout(constant_id = SPEC_COMPONENTS) const uint COMPONENTS = 1;
layout(constant_id = SPEC_STORED_SIZE) const uint STORED_SIZE = 1;
layout(constant_id = SPEC_READING) const uint READING = 0;
layout(constant_id = SPEC_OPERATION) const uint OPERATION = 0;

layout(push_constant, std430) uniform Push {
    params p;
};

uint grid_size()
{
    return gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}

uint least_of(uvec4 four)
{
    return min(min(four.x, four.y), min(four.z, four.w));
}

uint most_of(uvec4 four)
{
    return max(max(four.x, four.y), max(four.z, four.w));
}

bvec4 both(bvec4 a, bvec4 b)
{
    return mix(bvec4(false), a, b);
}

bvec4 either(bvec4 a, bvec4 b)
{
    return mix(a, bvec4(true), b);
}

// The tile of an image that this workgroup reads. Loading sets it.
uint cell = 0;
