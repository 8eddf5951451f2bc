// The queues in scratch memory, which partition.comp fills and drain.comp counts.

#include "count/buckets.glsl"

layout(binding = BINDING_SCRATCH, std430) restrict QUEUE_ACCESS buffer Lengths {
    uint lengths[];
};
layout(binding = BINDING_SCRATCH, std430) restrict QUEUE_ACCESS buffer Packets {
    uvec4 packets[];
};

uint entry_in(uvec4 packet, uint i)
{
    return packet[i / 2] >> (i % 2 * 16) & 0xffff;
}

uint length_index(uint group, uint bucket)
{
    return p.queues.start + group * BUCKETS + bucket;
}

// A workgroup's queues are interleaved by blocks, so that it writes to a narrow, advancing window.
uint packet_index(uint group, uint bucket, uint packet)
{
    uint block = (group * p.queues.blocks + packet / BLOCK_PACKETS) * BUCKETS + bucket;
    return length_index(p.queues.groups, 0) / 4 + block * BLOCK_PACKETS + packet % BLOCK_PACKETS;
}
