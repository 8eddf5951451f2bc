/* What every pipeline has: descriptors, specialization constants and push constants. */
#ifndef VKHIST_INTERFACE_PIPELINE_H
#define VKHIST_INTERFACE_PIPELINE_H

#include "interface/count.h"
#include "interface/post.h"
#include "interface/scope.h"
#include "interface/sums.h"

#define BINDING_SAMPLES 0
#define BINDING_COUNTS 1
#define BINDING_SCRATCH 2
#define BINDING_TABLE 3
#define BINDING_MASK 4
#define BINDING_WEIGHTS 5
#define BUFFER_BINDINGS 6

/* Kernels that have no scratch write the totals, the exposure or corrected pixels in its place. */
#define BINDING_OUTPUT BINDING_SCRATCH

#define BINDING_IMAGE 6
#define BINDING_CB_IMAGE 7 /* or the pairs */
#define BINDING_CR_IMAGE 8
#define BINDING_MASK_IMAGE 9
#define BINDING_WEIGHTS_IMAGE 10
#define BINDING_OUTPUT_IMAGE 11
#define BINDING_SAMPLER 12 /* only a gather needs one */
#define IMAGE_BINDINGS 7

/* A row is the constant's ID, its field in struct variant, its name in GLSL, and its default, which a field
 * of 0 keeps. ID 0 is the workgroup size.
 *
 * SPIRV-Cross turns an array's size into a macro, which MoltenVK may leave at the default. So the defaults of
 * SHARED_WORDS, and of COPIES (which sizes the array of bytes.comp), fill all the shared memory that Metal
 * allows, and no kernel's logic reads SHARED_WORDS. */
/* clang-format off */
#define SPEC_CONSTANTS(X) \
    X(1, sample_size, SAMPLE_SIZE, 1)             /* bytes in a value that is counted */ \
    X(2, channels, CHANNELS, 1)                   /* histograms that a workgroup counts, in one cell */ \
    X(3, shared_words, SHARED_WORDS, 8192) \
    X(4, copies, COPIES, 32)                      /* of the counters in shared memory */ \
    X(5, slots, SLOTS, 1)                         /* in a cache or a sorted batch; or raw codes */ \
    X(6, bits, BITS, 0)                           /* in a packed counter */ \
    X(7, buckets, BUCKETS, 1)                     /* of a partition */ \
    X(8, kind, KIND, KIND_UNSIGNED) \
    X(9, binning, BINNING, BIN_BY_SCALE) \
    X(10, axes, AXES, 1) \
    X(11, weight_size, WEIGHT_SIZE, 0) \
    X(12, weight_kind, WEIGHT_KIND, KIND_UNSIGNED) \
    X(13, closed, CLOSED, 0)                      /* 1 if an axis with a scale has VKHIST_CLOSED */ \
    X(14, sources, SOURCES, 0)                    /* a SOURCE_ for each axis, a byte each */ \
    X(15, components, COMPONENTS, 1)              /* in a pixel */ \
    X(16, stored_size, STORED_SIZE, 1)            /* bytes in one of those */ \
    X(17, reading, READING, 0)                    /* READ_ flags */ \
    X(18, applying, APPLYING, 0)                  /* APPLY_ flags */ \
    X(19, features, FEATURES, 0)                  /* FEATURE_ flags */ \
    X(20, texels, TEXELS, NO_TEXELS) \
    X(21, fours, FOURS, 0)                        /* of pixels, in an invocation's round; 0 loads no vectors */ \
    X(22, split, SPLIT, 1)                        /* workgroups that share out the axes, or a pattern's rows */ \
    X(23, strip, STRIP, 0)                        /* the most tiles in a strip */ \
    X(24, page_keys, PAGE_KEYS, 1) \
    X(25, pages, PAGES, 0) \
    X(26, options, OPTIONS, 0)                    /* OPTION_ flags */ \
    X(27, chroma, CHROMA, 0)                      /* CHROMA_ flags; 0 unless the first channel is a plane of its own */ \
    X(28, mosaic, MOSAIC, 0)                      /* the width of its pattern, and above 8 bits the height */
/* clang-format on */
#define SPEC_COUNT 29

/* What a kernel does or leaves out. */
#define OPTION_MOMENTS 1U        /* reduce, fold: a recording may ask for MODE_MOMENTS */
#define OPTION_EVEN 2U           /* range: an axis is even */
#define OPTION_LOG 4U            /* range: an axis is logarithmic */
#define OPTION_CODES 8U          /* bytes: it leaves the counts of the codes, for fold.comp */
#define OPTION_FAST_PRODUCTS 16U /* bytes: a product takes the place of a shift */
#define OPTION_TIGHT 32U         /* private: shared memory has room for the bins alone */
#define OPTION_SQUARES 64U       /* weights_small: it also sums the squares */
#define OPTION_RAW 128U          /* private: it counts the codes, as bytes does */

/* What a variant may use of the device. src/vulkan/prune.c takes the rest out of its module. */
#define FEATURE_SUBGROUPS 1U /* the subgroup operations in the kernel */
#define FEATURE_RTE 2U       /* RoundingModeRTE: sums and products round to the nearest, with ties to even */
/* `precise` and umulExtended. For Metal, SPIRV-Cross turns each into a call that is never optimized. */
#define FEATURE_EXACT_OPS 4U

/* The push constants that every kernel gets. A place is in words from the offset of BINDING_COUNTS. */
struct results_params {
    uint32_t counts; /* the place of the first counter */
    uint32_t bins;
    uint32_t stride; /* counters from one histogram to the next */
    uint32_t state;  /* the place of the superaccumulators: of the weights, or of the statistics */
};

/* For the kernels that read no samples and work item by item: clear, totals, fold, range, stats and
 * weights_total.
 */
struct task_params {
    uint32_t output_start; /* words from its descriptor's offset to the first that the kernel writes */
    uint32_t codes;        /* fold: the place of the counts of the codes */
    uint32_t items;
    uint32_t axis;       /* whose automatic range is set */
    uint32_t thresholds; /* that axis's search_params.thresholds */
    uint32_t value;      /* that clear writes */
};

/* Flags in `mode`. */
#define MODE_MOMENTS 1U   /* reduce, fold: not only the extremes */
#define MODE_POOLED 2U    /* reduce, fold: all cells into one state. range: one range for all the axes */
#define MODE_LOW_WORDS 4U /* reduce: the second pass over f64, for the low words of the extremes */
#define MODE_LOG 8U       /* range: logarithmic bins */
#define MODE_TALLY 16U    /* exposure: the counts are in the binding's tally */
/* What totals.comp does. */
#define MODE_WIDEN 32U
#define MODE_SET_ASIDE 64U
#define MODE_SATURATE 128U
#define MODE_FOLD 256U /* fold: move the counts of the codes into the bins */
/* private, bytes: each workgroup has its cells to itself, and clears their counts. */
#define MODE_CLEAR 512U
#define MODE_REGION 1024U /* the weights' image is stretched over the region */

#ifndef VULKAN
/* As kernel.glsl declares it. A kernel sees the member of the union that is for its family. */
struct push_constants {
    struct results_params results;
    uint32_t mode;
    union {
        struct input_params input;
        struct drain_params drain;
        struct task_params task;
        struct post_params post;
        struct exposure_params exposure;
        struct apply_params apply;
        struct transform_params transform;
        struct windowing_params windowing;
        struct scope_params scope;
    };
};

static_assert(sizeof(struct push_constants) == 128, "all that Vulkan guarantees");
#endif

#endif
