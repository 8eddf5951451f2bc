#version 450
// The partition strategy's second half.
// Reads the queues in scratch memory. Writes the counts, by atomics.
// A workgroup counts one bucket's queues in shared memory, which has a counter for each of the bucket's keys.
#extension GL_GOOGLE_include_directive : require
#define PARAMS drain_params
#include "kernel.glsl"
#include "count/counts.glsl"
#define QUEUE_ACCESS readonly
#include "count/queues.glsl"

shared uint lds[SHARED_WORDS];

// Invocations that read one queue together.
const uint TEAM = 32;
const uint LOADS_IN_FLIGHT = 4;

void count_queue(uint group, uint bucket, uint queued)
{
    for (uint first = gl_LocalInvocationIndex % TEAM; first < queued; first += LOADS_IN_FLIGHT * TEAM) {
        uvec4 loaded[LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++) {
            if (first + k * TEAM < queued)
                loaded[k] = packets[packet_index(group, bucket, first + k * TEAM)];
        }
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++) {
            if (first + k * TEAM < queued) {
                [[unroll]] for (uint i = 0; i < PACKET_ENTRIES; i++)
                    atomicAdd(lds[shuffled(entry_in(loaded[k], i))], 1);
            }
        }
    }
}

void main()
{
    pass = p.pass;
    uint bucket = gl_WorkGroupID.x;
    uint last_entry = entry_of(key_count() - 1);
    for (uint i = gl_LocalInvocationIndex; i <= (last_entry | KEY_BLOCK - 1); i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();

    uint teams = gl_WorkGroupSize.x / TEAM;
    for (uint group = gl_LocalInvocationIndex / TEAM; group < p.queues.groups; group += teams)
        count_queue(group, bucket, lengths[length_index(group, bucket)]);
    barrier();

    for (uint entry = gl_LocalInvocationIndex + 1; entry <= last_entry; entry += gl_WorkGroupSize.x) {
        uint sum = lds[shuffled(entry)];
        if (sum != 0)
            add_to_key(key_from(bucket, entry), sum);
    }
}
