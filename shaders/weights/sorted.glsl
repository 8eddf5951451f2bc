// The sorted batches in scratch memory, which weights_sort.comp writes and weights_drain.comp adds up. A batch is
// four pairs of (key, weight) for each sorting invocation. A bucket's pairs lie together, and its span says where.

#include "count/buckets.glsl"

layout(binding = BINDING_SCRATCH, std430) restrict SORTED_ACCESS buffer Spans {
    uint spans[]; // the first in the low half, and their number in the high
};
layout(binding = BINDING_SCRATCH, std430) restrict SORTED_ACCESS buffer Sorted {
    uvec2 sorted[];
};

const uint BATCH_LENGTH = SLOTS;

// The spans start with a row for each sorting workgroup: how many samples it gave each bucket.
uint total_index(uint group, uint bucket)
{
    return p.queues.start + group * BUCKETS + bucket;
}

uint span_index(uint batch, uint bucket)
{
    return total_index(p.queues.groups + batch, bucket);
}

uint batch_start(uint batch)
{
    return span_index(p.queues.blocks, 0) / 2 + batch * BATCH_LENGTH;
}
