// The queues in scratch memory, which partition.comp fills and drain.comp counts.

layout(binding = BINDING_SCRATCH, std430) restrict QUEUE_ACCESS buffer Lengths {
    uint lengths[];
};
layout(binding = BINDING_SCRATCH, std430) restrict QUEUE_ACCESS buffer Parcels {
    uvec4 parcels[];
};

// A key is a bucket and an entry. Every run of BUCKETS keys is dealt out to all the buckets, from a start
// that depends on the entry, so that neither a narrow spread of keys nor a regular stride fills one bucket.
// Entry 0 is padding.
uint entry_of(uint key)
{
    return key / BUCKETS + 1;
}

uint deal_start(uint entry)
{
    return entry * DEAL_MULTIPLIER >> (32 - findLSB(BUCKETS));
}

uint bucket_of(uint key)
{
    return (key + deal_start(entry_of(key))) % BUCKETS;
}

uint key_from(uint bucket, uint entry)
{
    return (entry - 1) * BUCKETS + (bucket - deal_start(entry)) % BUCKETS;
}

uint entry_in(uvec4 parcel, uint i)
{
    return parcel[i / 2] >> (i % 2 * 16) & 0xffff;
}

uint length_index(uint group, uint bucket)
{
    return p.queues.start + group * BUCKETS + bucket;
}

// A workgroup's queues are interleaved by blocks, so that it writes to a narrow, advancing window.
uint parcel_index(uint group, uint bucket, uint parcel)
{
    uint block = (group * p.queues.blocks + parcel / BLOCK_PARCELS) * BUCKETS + bucket;
    return length_index(p.queues.groups, 0) / 4 + block * BLOCK_PARCELS + parcel % BLOCK_PARCELS;
}
