// Loads vectors in batches. The invocations of a workgroup finish each batch together, so a kernel may put barriers
// between batches. The next loads are issued before the last are counted, to keep memory busy across those.

#include "load/samples.glsl"

// `channel` is that of the vector's first sample.
void count_vector(uvec4 vector, uint channel);
void count_single(uint value, uint channel);
void end_batch();

// Two vectors at a time, by name. As an array, indexed in a loop with a barrier in it, they took an H100 60%
// longer to read.
uvec4 next_low, next_high;
uvec2 next_channels;

uint group_start()
{
    return gl_WorkGroupID.x * gl_WorkGroupSize.x;
}

// Past the end it reads the last vector again, which is faster than a branch.
void fetch_as(uint item, bool pitched)
{
    uvec2 low = locate_vector(min(item, p.load.vectors - 1), pitched);
    uvec2 high = locate_vector(min(item + gl_WorkGroupSize.x, p.load.vectors - 1), pitched);
    next_low = vectors[low.x];
    next_high = vectors[high.x];
    next_channels = uvec2(low.y, high.y);
}

// Each branch has its own loads. NVIDIA's compiler moves shared ones down to their use, a batch later.
void fetch(uint item)
{
    if (p.load.pitch == 0)
        fetch_as(item, false);
    else
        fetch_as(item, true);
}

// Call this first, so that the kernel's set-up hides the first loads.
void begin_batches()
{
    if (p.load.vectors != 0)
        fetch(2 * group_start() + gl_LocalInvocationIndex);
}

void load_batches()
{
    uint grid = grid_size();
    for (uint base = 2 * group_start(); base < p.load.vectors; base += 2 * grid) {
        uint item = base + gl_LocalInvocationIndex;
        uvec4 low = next_low, high = next_high;
        uvec2 channels = next_channels;
        fetch(item + 2 * grid);
        if (item < p.load.vectors)
            count_vector(low, channels.x);
        if (VECTOR_SAMPLES >= BATCH_SAMPLES)
            end_batch();
        if (item + gl_WorkGroupSize.x < p.load.vectors)
            count_vector(high, channels.y);
        end_batch();
    }
    for (uint base = group_start(); base < p.load.singles; base += BATCH_SAMPLES * grid) {
        uint end = min(base + BATCH_SAMPLES * grid, p.load.singles);
        [[dont_unroll]] for (uint item = base + gl_LocalInvocationIndex; item < end; item += grid) {
            uvec2 single = read_single(item);
            count_single(single.x, single.y);
        }
        end_batch();
    }
}
