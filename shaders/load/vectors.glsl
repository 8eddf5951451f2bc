// Loads 16-byte vectors, and hands every sample of the input to the kernel once: in a vector, or as a single.
// `quick` is passed through as a constant, so that each way of binning gets a loop with no branch in it.
// The kernel defines LOADS_IN_FLIGHT first. On an H100, 4 is 2% faster than 2, and 8 gains under 1%.

#include "load/samples.glsl"

// `channel` is that of the vector's first sample.
void count_vector(uvec4 vector, uint channel, bool quick);
void count_single(uint value, uint channel);

const uint MAX_LOADS_IN_FLIGHT = 4;

// While whole rounds last, a workgroup reads one stretch of memory in each. The rest is spread over the grid.
void load_vectors(bool quick)
{
    uint grid = grid_size();
    uint step = gl_WorkGroupSize.x;
    uint done = 0;
    for (; done + LOADS_IN_FLIGHT * grid <= p.load.vectors; done += LOADS_IN_FLIGHT * grid) {
        uint item = done + gl_WorkGroupID.x * LOADS_IN_FLIGHT * step + gl_LocalInvocationIndex;
        uvec2 at[MAX_LOADS_IN_FLIGHT];
        if (p.load.pitch == 0) {
            [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
                at[k] = locate_vector(item + k * step, false);
        } else {
            [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
                at[k] = locate_vector(item + k * step, true);
        }
        uvec4 loaded[MAX_LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            loaded[k] = vectors[at[k].x];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            count_vector(loaded[k], at[k].y, quick);
    }
    [[dont_unroll]] for (uint item = done + gl_GlobalInvocationID.x; item < p.load.vectors; item += grid) {
        uvec2 at = locate_vector(item, true);
        count_vector(vectors[at.x], at.y, quick);
    }
}

void load_singles()
{
    [[dont_unroll]] for (uint item = gl_GlobalInvocationID.x; item < p.load.singles; item += grid_size()) {
        uvec2 single = read_single(item);
        count_single(single.x, single.y);
    }
}
