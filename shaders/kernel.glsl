// What every kernel is given: its specialization constants and push constants. A kernel that does not read the
// input defines PARAMS first, as its family's struct from shaders/interface.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_spirv_intrinsics : require
#include "interface/pipeline.h"

// RoundingModeRTE for 32 bits, by SPIR-V's numbers. A variant without FEATURE_RTE loses it again.
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4467], 4462, 32);

layout(local_size_x_id = 0) in;
#define DECLARE_CONSTANT(id, field, name, value) layout(constant_id = id) const uint name = value;
SPEC_CONSTANTS(DECLARE_CONSTANT)

// Test one of these in the very function that has the operation: only then is that pruned.
const bool HAS_SUBGROUPS = (FEATURES & FEATURE_SUBGROUPS) != 0;
const bool HAS_EXACT_OPS = (FEATURES & FEATURE_EXACT_OPS) != 0;

#ifndef PARAMS
#define PARAMS input_params
#endif

layout(push_constant, std430) uniform Push {
    results_params results;
    uint mode;
    PARAMS p;
};

// A loop that is unrolled here. NVIDIA's compiler takes [[unroll]] as a hint, and where it passes a loop over, the
// arrays that it indexes go to device memory.
#define UP_TO_FOUR(i, count, statement)                                                                      \
    { const uint i = 0; if (i < (count)) statement; }                                                        \
    { const uint i = 1; if (i < (count)) statement; }                                                        \
    { const uint i = 2; if (i < (count)) statement; }                                                        \
    { const uint i = 3; if (i < (count)) statement; }

// The words of an array at the four places of a uvec4.
#define FOUR_OF(words, index) uvec4(words[index.x], words[index.y], words[index.z], words[index.w])

uint grid_size()
{
    return gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}

// It stops at 2^32 - 1.
uint saturated_sum(uint a, uint b)
{
    return a + min(b, ~a);
}

// From the bits of an exposure's scale. A zeroed one has none yet, which is 1.
uint pre_exposure_of(uint scale)
{
    return scale - MIN_SCALE_BITS <= MAX_SCALE_BITS - MIN_SCALE_BITS ? scale : floatBitsToUint(1.0);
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

const bool ROWS_APART = (READING & READ_ROWS_APART) != 0;

// What this workgroup counts: its cell; its axis, where SPLIT workgroups share them out; with ROWS_APART, the two
// colours of its rows; and the channels that are not left to another pass.
uint cell = 0;
uint own_axis = 0;
uvec2 own_colours;
uint pass = PASS_OF(0, MAX_AXES);
