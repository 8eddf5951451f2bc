#include "policy/queues.h"

#include "base/numbers.h"

/* A queue holds its share, and one part in this many more. */
#define SLACK 8

uint64_t vkhist_sorted_batches(const struct variant *sort, uint64_t pixels)
{
    return (divide_up(pixels, sort->slots) + (sort->fours != 0)) * sort->channels;
}

struct queues vkhist_queues_for(const struct variant *partition, uint32_t full_groups, uint64_t pixels)
{
    if (pixels == 0)
        return (struct queues){0};
    if (partition->weight_size != 0) {
        uint64_t batches = vkhist_sorted_batches(partition, pixels);
        uint64_t rows = batches + min_u64(batches, full_groups);
        return (struct queues){.size =
                                   (rows * partition->buckets + batches * 2 * partition->slots) * WORD_SIZE};
    }
    uint64_t samples = pixels * partition->channels;
    uint64_t groups = min_u64(full_groups, divide_up(samples, partition->workgroup_size));
    uint64_t batches = divide_up(samples, groups * partition->workgroup_size * BATCH_SAMPLES);
    uint64_t share = partition->workgroup_size * BATCH_SAMPLES / partition->buckets / PACKET_ENTRIES;
    /* Each batch ends on a packet that is half empty, on average. */
    uint64_t packets = batches * share + divide_up(batches, 2);
    uint64_t blocks = divide_up(packets + packets / SLACK + share, BLOCK_PACKETS);
    return (struct queues){
        .size = groups * partition->buckets * (WORD_SIZE + blocks * BLOCK_PACKETS * VECTOR_SIZE),
        .blocks = (uint32_t)blocks,
    };
}

uint64_t vkhist_queues_reach(const struct variant *partition, uint32_t full_groups, uint64_t wanted,
                             uint64_t size)
{
    uint64_t fits = 0;
    for (uint64_t too_many = wanted + 1; too_many - fits > 1;) {
        uint64_t middle = fits + (too_many - fits) / 2;
        if (vkhist_queues_for(partition, full_groups, middle).size <= size)
            fits = middle;
        else
            too_many = middle;
    }
    return fits;
}
