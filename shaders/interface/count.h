/* The kernels that read the input: their push constants, and the sizes of the strategies' shared memory. */
#ifndef VKHIST_INTERFACE_COUNT_H
#define VKHIST_INTERFACE_COUNT_H

#include "interface/bin.h"
#include "interface/load.h"

/* Counters in shared memory come in blocks of this many: one for each bank. */
#define KEY_BLOCK 32

/* A batch is this many samples for each invocation of a workgroup. */
#define BATCH_SAMPLES 8

/* Shared words of a hot-key cache: a count and a key for each slot, and a dummy word for each bank. */
#define HOT_KEY_WORDS(slots) (2 * (slots) + KEY_BLOCK)

/* A packet is a vector of 16-bit entries, and a partition's queue grows by blocks of packets. */
#define PACKET_ENTRIES 8
#define BLOCK_PACKETS 16

/* Decides which keys share a bucket. */
#define BUCKET_HASH_MULTIPLIER 0x9e3779b1U

/* Shared words in which the partition gathers a batch: twice a bucket's share of the entries, a word of
 * padding and two fill counts for each bucket; two counts of what did not fit; and a zero for each bank. */
#define GATHER_WORDS(invocations, buckets) ((invocations)*BATCH_SAMPLES + 3 * (buckets) + 2 + KEY_BLOCK)

/* The scratch holds a queue for each bucket of each partitioning workgroup: all the lengths, then the
 * packets. For weights it holds `blocks` sorted batches instead. */
struct queue_params {
    uint32_t start; /* words from the descriptor's offset to the first length; a multiple of 4 */
    uint32_t groups;
    uint32_t blocks; /* in one queue */
};

/* Counts that pass a buffer range take several passes over the input. A pass drops other channels' samples.
 */
struct pass_params {
    uint32_t first_channel;
    uint32_t channels;
};

/* To load vectors. The one axis is here, so that binning need not wait for the table. */
struct vector_params {
    STRUCT queue_params queues;
    STRUCT pass_params pass;
    STRUCT load_params load;
    STRUCT bin_params bin;
};

/* To load the pixels of buffers. */
struct buffer_params {
    STRUCT queue_params queues;
    STRUCT plane_params samples;
    STRUCT plane_params weights;
    STRUCT plane_params mask;
    STRUCT piece_params piece;
};

/* To load the pixels of a VkImage. */
struct image_params {
    STRUCT texel_params texels;
    STRUCT plane_params mask;
    STRUCT piece_params piece;
};

/* To count what a partition has queued. */
struct drain_params {
    STRUCT queue_params queues;
    STRUCT pass_params pass;
};

#endif
