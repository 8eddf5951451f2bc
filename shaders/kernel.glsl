// What every kernel is given: its specialization constants and push constants.
#extension GL_EXT_control_flow_attributes : require
#include "params.h"

layout(local_size_x_id = SPEC_WORKGROUP_SIZE) in;
layout(constant_id = SPEC_SAMPLE_SIZE) const uint SAMPLE_SIZE = 1;
layout(constant_id = SPEC_CHANNELS) const uint CHANNELS = 1;
// SPIRV-Cross turns an array's size into a macro, which MoltenVK may leave at this default. So the default
// is all that Metal allows, and no kernel's logic reads the constant. The bytes' table is sized by COPIES,
// whose default is all that Metal allows too.
layout(constant_id = SPEC_SHARED_WORDS) const uint SHARED_WORDS = 8192;
layout(constant_id = SPEC_COPIES) const uint COPIES = 32;
layout(constant_id = SPEC_SLOTS) const uint SLOTS = 1;
layout(constant_id = SPEC_BITS) const uint BITS = 0;
layout(constant_id = SPEC_BUCKETS) const uint BUCKETS = 1;

layout(push_constant, std430) uniform Push {
    params p;
};

uint grid_size()
{
    return gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}
