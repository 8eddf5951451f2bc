// Load, in step: the invocations of a workgroup finish each tile together, so a kernel may put barriers
// between tiles. The next loads are issued before the last are counted, to keep memory busy across those.

#include "samples.glsl"

// `channel` is that of the vector's first sample.
void count_vector(uvec4 vector, uint channel);
void count_single(uint value, uint channel);
void end_tile();

#ifndef LOADS
#define LOADS 2
#endif

uvec4 next_vectors[LOADS];
uint next_channels[LOADS];

void fetch(uint first)
{
    uvec2 at[LOADS];
    if (p.load.pitch == 0) {
        [[unroll]] for (uint k = 0; k < LOADS; k++)
            at[k] = locate_vector(first + k * grid_size(), false);
    } else {
        [[unroll]] for (uint k = 0; k < LOADS; k++)
            at[k] = locate_vector(first + k * grid_size(), true);
    }
    [[unroll]] for (uint k = 0; k < LOADS; k++) {
        if (first + k * grid_size() < p.load.vectors)
            next_vectors[k] = vectors[at[k].x];
        next_channels[k] = at[k].y;
    }
}

// Call this first, so that the kernel's set-up hides the first loads.
void begin_tiles()
{
    if (p.load.vectors != 0)
        fetch(gl_GlobalInvocationID.x);
}

void load_tiles()
{
    uint grid = grid_size();
    uint start = gl_WorkGroupID.x * gl_WorkGroupSize.x;
    for (uint base = start; base < p.load.vectors; base += LOADS * grid) {
        uint first = base + gl_LocalInvocationIndex;
        uvec4 loaded[LOADS] = next_vectors;
        uint channels[LOADS] = next_channels;
        fetch(first + LOADS * grid);
        [[unroll]] for (uint k = 0; k < LOADS; k++) {
            if (first + k * grid < p.load.vectors)
                count_vector(loaded[k], channels[k]);
            if ((k + 1) * VECTOR_SAMPLES % TILE_SAMPLES == 0)
                end_tile();
        }
    }
    for (uint base = start; base < p.load.singles; base += TILE_SAMPLES * grid) {
        uint end = min(base + TILE_SAMPLES * grid, p.load.singles);
        [[dont_unroll]] for (uint item = base + gl_LocalInvocationIndex; item < end; item += grid) {
            uvec2 single = read_single(item);
            count_single(single.x, single.y);
        }
        end_tile();
    }
}
