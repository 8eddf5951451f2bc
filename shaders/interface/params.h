/* What the host tells a kernel. Included by both C and GLSL. */
#ifndef VKHIST_INTERFACE_PARAMS_H
#define VKHIST_INTERFACE_PARAMS_H

#ifdef VULKAN
#define uint32_t uint
#define int32_t int
#define STRUCT
#else
#include <assert.h>
#include <stdint.h>
#define STRUCT struct
#endif

#define BINDING_SAMPLES 0
#define BINDING_COUNTS 1
#define BINDING_SCRATCH 2
#define BINDING_TABLE 3
#define BINDING_MASK 4
#define BINDING_WEIGHTS 5
#define BINDING_COUNT 6

/* Kernels that have no scratch write the exposure, or corrected pixels, in its place. */
#define BINDING_OUTPUT BINDING_SCRATCH

#define BINDING_IMAGE 6
#define BINDING_WEIGHTS_IMAGE 7
#define BINDING_OUTPUT_IMAGE 8

#define SPEC_WORKGROUP_SIZE 0
#define SPEC_SAMPLE_SIZE 1
#define SPEC_CHANNELS 2
#define SPEC_SHARED_WORDS 3
#define SPEC_COPIES 4
#define SPEC_SLOTS 5
#define SPEC_BITS 6
#define SPEC_BUCKETS 7
#define SPEC_KIND 8
#define SPEC_TABLED 9
#define SPEC_AXES 10
#define SPEC_WEIGHT_SIZE 11
#define SPEC_WEIGHT_KIND 12
#define SPEC_CLOSED 13
#define SPEC_SOURCES 14
#define SPEC_COMPONENTS 15
#define SPEC_STORED_SIZE 16
#define SPEC_READING 17
#define SPEC_OPERATION 18
#define SPEC_COUNT 19

/* Where a colour's values come from: a byte for each axis. The first four are a pixel's components. */
#define SOURCE_FIRST 1
#define SOURCE_MIX 5
#define SOURCE_MAX 6

/* How pixels are read. */
#define READ_CODES 1U     /* texels are fractions of the highest code */
#define READ_ENCODING 2U  /* and the view has decoded their colours from sRGB */
#define READ_LINEAR 4U    /* codes become light */
#define READ_DECODING 8U  /* and their colours do so by a table */
#define READ_VISIBLE 16U  /* pixels with no alpha are left out */
#define READ_MIRRORED 32U /* the tiles reach past the region */
#define READ_ALIKE 64U    /* every axis has the bins of the first */
#define READ_MASK 128U
#define READ_TILES 256U
#define READ_PADDED 512U /* codes are the high bits of 16 */
#define READ_AHEAD 1024U /* the next quad is loaded before this one is counted */

/* The most invocations that walk a histogram: one for each of the usual 256 bins and the counters after them.
 * Their scans fit in the least shared memory that Vulkan allows. */
#define MAX_SCAN_SIZE 288

#define MIX_BITS 15

/* So many invocations read a patch of an image, PATCH_WIDTH of them side by side and each a column of
 * LOAD_PIXELS. On an H100, 16 and 32 wide are 1% and 3% slower. */
#define PATCH_INVOCATIONS 32
#define PATCH_WIDTH 8
#define PATCH_HEIGHT (LOAD_PIXELS * PATCH_INVOCATIONS / PATCH_WIDTH)

/* The values of vkhist_operation. */
#define OPERATION_EQUALIZE 2
#define OPERATION_LEVELS 3
#define OPERATION_MATCH 4
#define OPERATION_CLAHE 5
#define OPERATION_THRESHOLD 6

/* Pixels that fill whole words. An invocation corrects so many, in each of LOAD_PIXELS rows. */
#define WHOLE_PIXELS(pixel_size) ((pixel_size) % 4 == 0 ? 1U : (pixel_size) % 2 == 0 ? 2U : 4U)

/* A colour that is brightened keeps its saturation. This is added to both lumas in its gain, or the noise of
 * a black pixel would become a vivid colour. */
#define NOISE_FLOOR(top) ((top) / 16 + 1)

/* log2 of the middle grey that an exposure aims at, and the most stops that its scale can have. */
#define MIDDLE_GREY_STOPS (-2.4739312F)
#define MAX_SCALE_STOPS 126.0F

#define KIND_UNSIGNED 0
#define KIND_SIGNED 1
#define KIND_FLOAT 2

#define MAX_AXES 4

#define VECTOR_SIZE 16

/* A private histogram takes shared memory in blocks of this many counters. */
#define KEY_BLOCK 32

/* A channel's counters are its bins, and then these. */
#define COUNTER_BELOW 0
#define COUNTER_ABOVE 1
#define COUNTER_NAN 2
#define OUTSIDE_COUNTERS 3

#define NO_SHIFT 32

/* A tile is this many samples for each invocation of a workgroup. */
#define BATCH_SAMPLES 8

/* Shared words of a sieve. */
#define HOT_KEY_WORDS(slots) (2 * (slots) + KEY_BLOCK)

/* A parcel is a vector of 16-bit entries, and a queue grows by blocks of parcels. */
#define PACKET_ENTRIES 8
#define BLOCK_PACKETS 16

/* Decides which keys share a bucket. */
#define BUCKET_HASH_MULTIPLIER 0x9e3779b1U

/* Shared words in which the partition gathers a tile: room for twice a bucket's share, a word of padding
 * and two fill counts for each bucket; two counts of what did not fit; and a zero for each bank. */
#define GATHER_WORDS(invocations, buckets) ((invocations)*BATCH_SAMPLES + 3 * (buckets) + 2 + KEY_BLOCK)

/* Pixels that an invocation takes at a time, where it reads pixels. */
#define LOAD_PIXELS 4

/* An exact sum is signed 32-bit limbs, LIMB_BITS apart. There are enough for 2^63 terms. Float sums start at
 * 2^FLOAT_BOTTOM, which has one limb span the weights from 2^-20 to 16; squares start at its square. */
#define LIMB_BITS 24
#define FLOAT_BOTTOM (-163)
#define DOUBLE_BOTTOM (-1074)
#define SUM_LIMBS(kind, size) ((kind) != KIND_FLOAT ? 4U : (size) == 8 ? 91U : 15U)
#define SQUARE_LIMBS(kind, size) ((kind) != KIND_FLOAT ? 5U : (size) == 8 ? 178U : 27U)

/* A counter's weights: the limbs of both sums, then a word that notes those that are not finite. */
#define WEIGHT_WORDS(kind) (SUM_LIMBS(kind, 4) + SQUARE_LIMBS(kind, 4) + 1)

/* In shared memory a counter has its count, and a window of so many limbs of the sum and twice as many of
 * the squares. */
#define WINDOW_LIMBS(kind) ((kind) == KIND_FLOAT ? 4U : 2U)
#define WINDOW_WORDS(kind) (1 + 3 * WINDOW_LIMBS(kind))

/* Shared words in which weighted samples are sorted: two for each, two for each bucket, and a cursor. */
#define SORT_WORDS(invocations, buckets) (2 * LOAD_PIXELS * (invocations) + 2 * (buckets) + 1)

/* Shared words in which their drain lists its work: a cost for each bucket, two for each invocation's span,
 * and a cursor. */
#define LIST_WORDS(invocations, buckets) ((buckets) + 2 * (invocations) + 1)

/* A survey's state: the latest and the kept value of three extremes, then the limbs of three sums. */
#define EXTREMES 3
#define COUNT_LIMBS 3
#define MOMENT_LIMBS(kind, size) (COUNT_LIMBS + SUM_LIMBS(kind, size) + SQUARE_LIMBS(kind, size))
#define STATS_STATE_WORDS(kind, size) (4 * EXTREMES + MOMENT_LIMBS(kind, size))

/* Words in the public structs that kernels write. */
#define RANGE_WORDS 4
#define STATS_WORDS 12
#define SUMS_WORDS 12
#define QUANTILE_WORDS 2

/* Flags of a survey, and of the kernel that sets an automatic range. */
#define MODE_MOMENTS 1U   /* not only the extremes */
#define MODE_POOLED 2U    /* a survey: all cells into one state. A range: that of all the axes together */
#define MODE_LOW_WORDS 4U /* the second pass over f64, for the low words of the extremes */
#define MODE_LOG 8U /* also of a count whose search is BY_LOGARITHM, so it need not wait for the table */

/* Flag of an exposure: the counts are in a tally, at `beside`. */
#define MODE_TALLY 16U

/* An estimate is at most so many units above a sample's position, and so many below. */
#define ESTIMATE_OVER 2
#define ESTIMATE_UNDER 4
#define ESTIMATE_ERROR (ESTIMATE_OVER + ESTIMATE_UNDER)
#define MAX_POSITION 0x80000000U

#define BY_LOGARITHM 2

/* Floats are scaled by a float multiplication, which needs a normal factor that leaves denormals under 1. */
#define MAX_FLOAT_SCALE 100

/* Each row is read as aligned vectors; what lies before and after them is read as single samples. */
struct load_params {
    uint32_t start; /* bytes from the descriptor's offset to the first sample */
    uint32_t pitch; /* 0 for one row */
    uint32_t row_vectors;
    uint32_t row_singles;
    uint32_t vectors; /* in all rows */
    uint32_t singles;
};

/* A number with 32 bits before the point and 64 after. */
struct fixed96 {
    uint32_t low;
    uint32_t high;
    uint32_t whole;
};

/* An ordinal is an unsigned integer that orders the samples; f16 has those of f32. Of an f64's, these are the
 * high words. If no sample can be inside, `first` is past `last`. */
struct ends_params {
    uint32_t first;
    uint32_t last;
    uint32_t below; /* the counters for samples outside */
    uint32_t above;
    uint32_t last_bin; /* that of `last` */
};

/* For d = ordinal - first in 0..span, the counter is the whole part of d * slope + offset.
 * docs/exactness.md shows why that is exact. The span leaves out a sample on a closed top edge. */
struct fixed_scale_params {
    uint32_t span;
    uint32_t shift; /* d >> shift gives the same counter; or NO_SHIFT */
    STRUCT fixed96 slope;
    STRUCT fixed96 offset;
};

/* A ruler gives each sample a 32-bit mark that never falls as the samples rise. From the mark, even bins
 * estimate the sample's position and others look in a guide. That names a bin at or before the sample's,
 * and a search of the thresholds goes on from there. */
struct search_params {
    uint32_t first_low; /* the low words of an f64's ends */
    uint32_t last_low;
    /* Linear: the mark is trunc((x - origin) * 2^scale) - base. Otherwise it is ordinal - first, shifted up
     * by `scale` for 32 bits and down by it for 64.
     * BY_LOGARITHM: there is no mark, and the position is log2(x) * base + origin, where both are f32. */
    uint32_t linear;
    int32_t scale;
    uint32_t origin; /* an f32; f64 needs none */
    uint32_t base;
    uint32_t slope; /* the position is mark * slope / 2^32; 0 if there is no estimate */
    uint32_t shift; /* bits after the position's point; or, bits of the mark that the guide ignores */
    uint32_t index; /* the first of its entries in the table; 0 if there is none */
    /* The search's first step, a power of two or 0. Or how far an estimate is in doubt: ESTIMATE_ERROR, or 0
     * if it is exact. */
    uint32_t reach;
    /* The entry of bin 0. A bin's threshold is the ordinal of its lowest sample: less `first` for integers,
     * and as the low and the high word for f64. */
    uint32_t thresholds;
};

struct bin_params {
    STRUCT ends_params ends;
#ifdef VULKAN
    uint method[11];
#else
    union {
        struct search_params search;
        struct fixed_scale_params scale;
    };
#endif
};

/* A value is the sum of the weighted components: in f32, or in fixed point of MIX_BITS with the bias. */
struct mix_params {
    uint32_t weights[3];
    uint32_t bias;
};

struct colour_params {
    STRUCT mix_params mixes[MAX_AXES];
    uint32_t max_codes[4]; /* each component's highest code */
    float units[4];        /* their reciprocals */
    uint32_t srgb_lut;     /* the entry that has the light of code 0 */
};

/* Pixel (x, y) of image i is texel (x * step + left, y * step + top) of layer i + first_layer. */
struct image_params {
    uint32_t left;
    uint32_t top;
    uint32_t step;
    uint32_t level;
    uint32_t first_layer;
    uint32_t size; /* of the level: its width, and above 16 bits its height */
};

/* The table starts with this, and its entries follow. */
struct table_head {
    uint32_t width; /* of all the tiles */
    uint32_t height;
    uint32_t mirror_width; /* of the region, if the tiles reach past it */
    uint32_t mirror_height;
    uint32_t columns; /* of tiles */
    uint32_t rows;
    uint32_t pixel_size;
    uint32_t offsets[MAX_AXES]; /* bytes from a pixel's start to each axis's sample */
    uint32_t bins[MAX_AXES];
    STRUCT bin_params axes[MAX_AXES];
    STRUCT colour_params colour;
    /* The entry where quantiles find each fraction, as 64 bits after the point, and then each axis's edges as
     * f32, the most bins + 1 apart. */
    uint32_t fractions;
};

/* In bytes. */
struct plane_params {
    uint32_t start; /* from the descriptor's offset to the piece's first pixel */
    uint32_t pitch;
    uint32_t image_pitch;
};

/* An image takes the place of the samples' plane and of a second one. */
#if !defined(VULKAN)
#define IMAGE_OR_PLANES(second)                                                                              \
    union {                                                                                                  \
        struct {                                                                                             \
            struct plane_params samples, second;                                                             \
        };                                                                                                   \
        struct image_params image;                                                                           \
    }
#elif defined(TEXELS)
#define IMAGE_OR_PLANES(second) image_params image
#else
#define IMAGE_OR_PLANES(second) plane_params samples, second
#endif

/* A cell is one tile of one image. A piece is a rectangle of some images, and each of its cells has a row of
 * workgroups. */
struct piece_params {
    IMAGE_OR_PLANES(weights);
    STRUCT plane_params mask;
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t first_column;
    uint32_t first_row;
    uint32_t first_image;
    uint32_t columns;
    uint32_t rows;
    uint32_t cells;
};

/* For a kernel that reads no samples. */
struct task_params {
    uint32_t results; /* words from the descriptor's offset to the first that it writes */
    uint32_t items;
    uint32_t axis; /* whose range is set, and its search_params.thresholds */
    uint32_t thresholds;
};

/* What the app gives each recording. */
struct settings_params {
    float low;
    float high;
    float darkest;
    float brightest;
    float compensation;
    float brighten; /* the share of the way that this frame covers */
    float darken;
    uint32_t reset;
    uint32_t shadows; /* with 32 bits after the point */
    uint32_t highlights;
    uint32_t clip; /* the most in a bin */
};

/* For a kernel that works on whole histograms. Places are words from a descriptor's offset. */
struct post_params {
    STRUCT settings_params settings;
    uint32_t from;
    uint32_t to;
    uint32_t beside; /* a third array, which the kernel names */
    uint32_t histograms;
    uint32_t fractions;
    uint32_t axis_flags; /* a byte of EDGES_ flags for each axis */
    float first_stop;    /* at the middle of bin 0 */
    float bin_stops;
    float lut_scale; /* from a tile's cumulative count to a value */
};

#define EDGES_WHOLE 1U
#define EDGES_AUTOMATIC 2U
#define EDGES_LOG 4U

struct apply_params {
    IMAGE_OR_PLANES(corrected);
    uint32_t width; /* of the region */
    uint32_t height;
    uint32_t items;
    uint32_t luts;
    float tiles_across; /* for each pixel */
    float tiles_down;
};

/* The descriptor shows `channels` channels from `first_channel` on; other channels' samples are dropped. */
struct counts_params {
    uint32_t start; /* words from the descriptor's offset to the first counter */
    uint32_t bins;
    uint32_t stride;
    uint32_t first_channel;
    uint32_t channels;
};

/* The scratch holds a queue for each bucket of each partitioning workgroup: all the lengths, then the
 * parcels. For weights it holds `blocks` sorted tiles instead. */
struct queue_params {
    uint32_t start; /* words from the descriptor's offset to the first length; a multiple of 4 */
    uint32_t groups;
    uint32_t blocks; /* in one queue */
};

/* Kernels read vectors, unless they are compiled with PIXELS, TASK, POST or APPLY. */
struct params {
    STRUCT counts_params counts;
    STRUCT queue_params queues;
    uint32_t state; /* words from the counts' descriptor offset to the limbs or the surveys */
    uint32_t mode;
#if !defined(VULKAN)
    union {
        struct {
            struct load_params load;
            struct bin_params bin;
        };
        struct piece_params piece;
        struct task_params task;
        struct post_params post;
        struct apply_params apply;
    };
#elif defined(PIXELS)
    piece_params piece;
#elif defined(TASK)
    task_params task;
#elif defined(POST)
    post_params post;
#elif defined(APPLY)
    apply_params apply;
#else
    load_params load;
    bin_params bin;
#endif
};

#ifndef VULKAN
static_assert(sizeof(struct image_params) == 2 * sizeof(struct plane_params), "it takes their place");
static_assert(sizeof(struct params) == 32 * sizeof(uint32_t), "no padding, and all that Vulkan guarantees");
static_assert(sizeof(struct search_params) == 11 * sizeof(uint32_t), "the size of bin_params.method");
#endif

#endif
