#version 450
// The partition strategy's first half, for weights; weights_drain.comp is the second.
// Reads one piece of the input, with its weights. Writes sorted batches, in scratch memory.
// A counting sort in shared memory orders each batch by bucket. It is written out whole, so no bucket can overflow.
#extension GL_GOOGLE_include_directive : require
#define TOGETHER true
#include "kernel.glsl"
#include "bin/keys.glsl"
#define SORTED_ACCESS writeonly
#include "weights/sorted.glsl"

shared uint lds[SHARED_WORDS];

const uint SORTED_WEIGHTS = BATCH_LENGTH;
const uint LENGTHS = 2 * BATCH_LENGTH;
const uint STARTS = LENGTHS + BUCKETS;
const uint CURSOR = STARTS + BUCKETS;

uint bucket_total = 0;

// Each block of the loader is four pixels for each invocation, and so a batch for each channel.
void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    uint batch_number = block * CHANNELS + channels.x;
    uvec4 buckets, places;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        buckets[i] = bucket_of(keys[i]);
        places[i] = atomicAdd(lds[LENGTHS + buckets[i]], uint(present[i]));
    }
    barrier();

    // The buckets may lie in any order, so a cursor does for a prefix sum.
    if (gl_LocalInvocationIndex < BUCKETS) {
        uint length = lds[LENGTHS + gl_LocalInvocationIndex];
        uint start = atomicAdd(lds[CURSOR], length);
        lds[LENGTHS + gl_LocalInvocationIndex] = 0;
        lds[STARTS + gl_LocalInvocationIndex] = start;
        spans[span_index(batch_number, gl_LocalInvocationIndex)] = start | length << 16;
        bucket_total += length;
    }
    barrier();

    if (gl_LocalInvocationIndex == 0)
        lds[CURSOR] = 0;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        if (present[i]) {
            uint at = lds[STARTS + buckets[i]] + places[i];
            lds[at] = keys[i];
            lds[SORTED_WEIGHTS + at] = weights[i];
        }
    }
    barrier();

    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        uint at = i * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
        sorted[batch_start(batch_number) + at] = uvec2(lds[at], lds[SORTED_WEIGHTS + at]);
    }
}

void main()
{
    begin_input();
    for (uint i = LENGTHS + gl_LocalInvocationIndex; i <= CURSOR; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();
    read_input();
    if (gl_LocalInvocationIndex >= BUCKETS)
        return;
    spans[total_index(gl_WorkGroupID.x, gl_LocalInvocationIndex)] = bucket_total;
    // The host allows for a block of bundles and one of singles that are both part full.
    [[dont_unroll]] for (uint batch = block * CHANNELS; batch < p.queues.blocks && part == 0; batch++)
        spans[span_index(batch, gl_LocalInvocationIndex)] = 0;
}
