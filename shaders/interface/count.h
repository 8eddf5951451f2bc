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

/* Shared words of the pages: each has a word after its counters, and four that control them follow. Then
 * comes the page table. */
#define PAGE_WORDS(pages, page_keys) ((pages) * ((page_keys) + 1) + 4)

/* The columns that a pixel's bytes take turns in. Three are counted as four. */
#define BYTE_PLACES(channels) ((channels) == 3 ? 4 : (channels))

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
 * This is its first channel, and above 16 bits their number. */
#define PASS_OF(first, channels) ((first) | (channels) << 16)

/* For every kernel that reads the input. With READ_PLAIN its one axis is here, so that binning need not wait
 * for the table. */
struct input_params {
#ifdef VULKAN
    /* load/params.glsl reads the other members of the unions. */
    queue_params queues;
    plane_params samples;
    uint width;
    uint height;
    uint rest[19];
#else
    union {
        struct queue_params queues;
        struct patch_params patches;
    };
    union {
        struct plane_params samples;
        struct {
            uint32_t size_reciprocals[2]; /* of texels.size, as in divisor_params */
            uint32_t image_unscale;       /* with READ_METERED: see UNSCALE_FROM_BUFFER */
        };
    };
    uint32_t width; /* of the piece */
    uint32_t height;
    union {
        struct {
            struct bin_params bin;
            uint32_t pass;
            struct divisor_params row_bundles; /* also where it is not plain, unless it reads patches */
        };
        struct {
            union {
                struct piece_params piece;
                struct {
                    uint32_t before_tiles[4];
                    struct pattern_params pattern; /* with READ_METERED and no tiles */
                };
            };
            struct plane_params mask;
            union {
                struct {
                    struct plane_params weights;
                    union {
                        uint32_t buffer_unscale;
                        uint32_t mosaic_phase; /* the piece's place in the pattern: x, and above 16 bits y */
                    };
                };
                struct texel_params texels;
            };
        };
    };
#endif
};

/* To count what a partition has queued. */
struct drain_params {
    STRUCT queue_params queues;
    uint32_t pass;
};

#endif
