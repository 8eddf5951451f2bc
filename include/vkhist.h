/* vkhist: exact histograms, counted by Vulkan compute shaders.
 *
 * This header counts, meters and corrects host memory with blocking calls, and needs no Vulkan headers.
 * vkhist_vulkan.h records the same work into a command buffer of yours.
 *
 * In every field zero means the default, so start from a zeroed struct, or use the VKHIST_DESC(...) family of
 * macros. In C++20 those take the fields in their order here, and the pointer lasts only to the end of the
 * statement. Where a struct has a `struct_size`, that is 0 or its sizeof. Any other size is refused: it comes
 * from uninitialized memory, or from the header of another release. The library keeps no pointer to a struct
 * after the call returns. No two flags share a bit, so one that is put in the wrong struct is refused.
 *
 * The library has no global state, and never prints or aborts. Your locale and your floating-point mode
 * (rounding, flush-to-zero, traps) change no result or message, and a call leaves them as they were. */
#ifndef VKHIST_H
#define VKHIST_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VKHIST_BUILDING_SHARED)
#define VKHIST_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(VKHIST_BUILDING_SHARED)
#define VKHIST_API __attribute__((visibility("default")))
#else
#define VKHIST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define VKHIST_MAX_CHANNELS 4
#define VKHIST_MAX_BINS 16777216       /* in one histogram */
#define VKHIST_MAX_TILES 65536         /* across an image, and down it */
#define VKHIST_MAX_COUNTERS 1073741824 /* histograms * (bins + 3) */
#define VKHIST_MAX_FRACTIONS 256       /* for recorded quantiles */
#define VKHIST_MAX_CURVE_POINTS 8      /* in a compensation curve */
#define VKHIST_MAX_MOSAIC 6            /* pixels across its pattern, and down it */
#define VKHIST_MAX_SCOPE_BINS 4096     /* and columns */
#define VKHIST_MAX_SCOPE_SIZE 16384    /* pixels across a drawing, and down it */
#define VKHIST_MAX_PROFILE_SIZE 1024   /* bytes */

/* Returns the library's version as "MAJOR.MINOR.PATCH". */
VKHIST_API const char *vkhist_version(void);

/* ---- Status ------------------------------------------------------------------------------------ */

typedef enum vkhist_code {
    VKHIST_OK = 0,
    VKHIST_INVALID = 1,       /* an argument breaks this header's contract */
    VKHIST_UNSUPPORTED = 2,   /* a valid request that this device or context cannot serve */
    VKHIST_NO_DEVICE = 3,     /* no Vulkan device, or none that matches */
    VKHIST_OUT_OF_MEMORY = 4, /* on the host or the device */
    VKHIST_DEVICE_LOST = 5,   /* destroy the context; after any other code it works again */
    VKHIST_VULKAN_ERROR = 6,  /* any other failure of a Vulkan call */
} vkhist_code;

/* What every call that can fail returns. The message is one line that names the field and the limit; it is
 * empty on success. A failed call leaves your arrays as they were, and sets a new handle to NULL. */
typedef struct vkhist_status {
    vkhist_code code;
    char message[252];
} vkhist_status;

/* ---- Devices and contexts ---------------------------------------------------------------------- */

typedef enum vkhist_device_kind {
    VKHIST_DEVICE_CPU = 0,      /* the library's own CPU code: no Vulkan */
    VKHIST_DEVICE_SOFTWARE = 1, /* a Vulkan driver that runs on the CPU, such as lavapipe */
    VKHIST_DEVICE_OTHER = 2,
    VKHIST_DEVICE_INTEGRATED = 3,
    VKHIST_DEVICE_DISCRETE = 4,
} vkhist_device_kind;

/* What the library knows of a device. Every choice of strategy and size is a function of these. */
typedef struct vkhist_facts {
    uint32_t struct_size;
    vkhist_device_kind kind;
    char name[256];
    char driver[256];
    uint8_t uuid[16]; /* Vulkan's deviceUUID */
    uint32_t vendor_id;
    uint32_t device_id;
    uint32_t api_version;       /* packed as VK_MAKE_API_VERSION packs it */
    uint32_t compute_units;     /* 0 where the driver does not say */
    uint32_t min_subgroup_size; /* a hint for tuning: counts never depend on it */
    uint32_t max_subgroup_size;
    uint32_t max_workgroup_size;
    uint32_t max_workgroups;
    uint32_t shared_size;      /* bytes of shared memory for one workgroup */
    uint32_t offset_alignment; /* of a storage buffer, in bytes */
    uint64_t max_buffer_range; /* bytes that one dispatch can address in a buffer */
    uint64_t memory_size;      /* bytes in the largest device-local heap */
    uint32_t max_buffers;      /* storage buffers in one shader */
    /* Not 0 if the device shares the host's memory, and the blocking calls can skip their copy. */
    uint32_t import_alignment;
    uint64_t max_allocation_size; /* bytes */
    uint32_t subgroup_operations; /* the VkSubgroupFeatureFlags of compute shaders */
    /* 1 if shaders can ask that floats round to the nearest, with ties to even: see docs/exactness.md. */
    uint32_t rounds_to_even;
} vkhist_facts;

typedef enum vkhist_pick {
    /* The Vulkan device of the highest kind; the CPU if none can be opened. Each blocking call then runs on
     * that or on the CPU, whichever is faster, with the same bits: see docs/host.md. */
    VKHIST_PICK_BEST = 0,
    VKHIST_PICK_VULKAN = 1, /* that device for every call; an error if there is none */
    VKHIST_PICK_INDEX = 2,  /* device `index` of vkhist_list_devices */
    VKHIST_PICK_NAME = 3,   /* the best device whose name contains `name`, in any letter case */
    VKHIST_PICK_CPU = 4,    /* the CPU; Vulkan is not loaded */
    VKHIST_PICK_REFERENCE =
        5, /* the same, with the plain and slow code that all the rest is checked against */
} vkhist_pick;

typedef struct vkhist_options {
    uint32_t struct_size;
    vkhist_pick pick;
    const char *name;
    uint32_t index;
    /* Caps on the device's facts, so that one GPU can run the paths of a smaller one. */
    uint32_t max_workgroup_size; /* at least 128 */
    uint32_t max_shared_size;    /* at least 16384 */
    uint32_t max_buffer_range;   /* at least 4096 */
    /* The most bytes that vkhist_count sends at a time: 64 to 2^27. It keeps three such chunks. */
    uint64_t chunk_size;
    /* Optional: the text that vkhist_tune wrote. A damaged profile is VKHIST_INVALID, and one of another
     * model of device or of a later release is VKHIST_UNSUPPORTED: create the context again without it. */
    const char *profile;
    size_t profile_size; /* default: up to its 0 */
    uint32_t flags;      /* 0 or VKHIST_ALWAYS_COPY */
    /* The most threads that work on one blocking call, yours among them; up to 64 are used. Default: one for
     * each processor that the process may run on, up to 32. One more may be compiling meanwhile. With 1 no
     * blocking call starts a thread. */
    uint32_t max_threads;
} vkhist_options;

/* Flag: the blocking calls copy their input, even for a device that could read it where it lies. */
#define VKHIST_ALWAYS_COPY 0x2000000U

#define VKHIST_OPTIONS(...) VKHIST_STRUCT(vkhist_options, __VA_ARGS__)

/* One device, with its pipelines, its staging memory and threads. Any number of your threads may use a
 * context at once. Its workers start when a blocking call first needs them, and one that cannot start is no
 * error. In a forked child, a context whose kind is VKHIST_DEVICE_CPU works as before. Do not use any other
 * there, nor destroy it. */
typedef struct vkhist_context vkhist_context;

/* Lists the Vulkan devices that the library can use: those with Vulkan 1.1 and a compute queue.
 * Sets `*count` to their number, which is 0 where there is no Vulkan, and fills at most `capacity` entries
 * of `facts`. Zero the first entry, for its `struct_size`. `facts` may be NULL if `capacity` is 0. */
VKHIST_API vkhist_status vkhist_list_devices(vkhist_facts *facts, uint32_t capacity, uint32_t *count);

/* Creates a context on a Vulkan instance and device of its own, or on the CPU. `options` may be NULL. */
VKHIST_API vkhist_status vkhist_create(const vkhist_options *options, vkhist_context **context);

/* Frees what the blocking calls have kept: staging memory, and up to 128 MiB each on the CPU and the device
 * for their 16 latest descriptions. Pipelines and threads stay; it waits for a pipeline that is being
 * compiled. NULL is allowed. */
VKHIST_API void vkhist_trim(vkhist_context *context);

/* Frees a context, and ends its threads; NULL is allowed. Destroy its plans and bindings first. Do so before
 * the process exits: it waits for a thread that may be in the driver's compiler. */
VKHIST_API void vkhist_destroy(vkhist_context *context);

/* Fills `facts` with the context's device, after the options' caps. `kind` tells a CPU fallback. */
VKHIST_API vkhist_status vkhist_get_facts(const vkhist_context *context, vkhist_facts *facts);

/* Times the device for a few seconds, and writes a profile for vkhist_options: lines of text, ended by a 0.
 * `profile_size` is at least VKHIST_MAX_PROFILE_SIZE. It is a blocking call, and takes up to 1 GiB of the
 * device's memory meanwhile; other work on the device spoils the times. The context's own choices do not
 * change. A profile changes speed, and with it the strategy and layout in vkhist_info; never a result. */
VKHIST_API vkhist_status vkhist_tune(vkhist_context *context, char *profile, size_t profile_size);

/* ---- What to count ----------------------------------------------------------------------------- */

/* Samples are in the host's byte order and need no alignment. No type needs a feature of the device. */
typedef enum vkhist_type {
    VKHIST_U8 = 0,
    VKHIST_U16 = 1,
    VKHIST_U32 = 2,
    VKHIST_S8 = 3,
    VKHIST_S16 = 4,
    VKHIST_S32 = 5,
    VKHIST_F16 = 6, /* IEEE binary16 */
    VKHIST_F32 = 7,
    VKHIST_F64 = 8,
} vkhist_type;

/* Returns the bytes in a sample of the type; 0 for any other value. */
VKHIST_API uint32_t vkhist_type_size(vkhist_type type);

typedef enum vkhist_weights {
    VKHIST_UNWEIGHTED = 0,
    VKHIST_WEIGHTS_U8 = 1,
    VKHIST_WEIGHTS_U16 = 2,
    VKHIST_WEIGHTS_U32 = 3,
    VKHIST_WEIGHTS_F32 = 4,
    VKHIST_WEIGHTS_F64 = 5, /* the blocking calls count these on the CPU, and a plan refuses them */
} vkhist_weights;

/* How the device counts. Every strategy gives the same results. Cache, packed and subgroup take no weights,
 * and partition takes no tiles and one image. Cache and partition do not read a VkImage. */
typedef enum vkhist_strategy {
    VKHIST_STRATEGY_AUTO = 0,
    VKHIST_STRATEGY_PRIVATE = 1, /* copies of the histogram in shared memory; refused if none fits */
    VKHIST_STRATEGY_CACHE = 2,   /* the first bins seen in shared memory, the others by global atomics */
    VKHIST_STRATEGY_GLOBAL = 3,  /* global atomics, one for each run of equal bins */
    VKHIST_STRATEGY_PACKED = 4,  /* frequent bins in shared memory, and a few bits there for each other bin */
    VKHIST_STRATEGY_PARTITION = 5, /* frequent bins in shared memory, the others sorted through scratch */
    VKHIST_STRATEGY_CPU = 6,       /* only reported: the CPU counts, and not a device */
    /* As private, but a copy is a subgroup's, and lanes with the same bin add to it once. Refused by a device
     * with no subgroup vote and ballot. */
    VKHIST_STRATEGY_SUBGROUP = 7,
} vkhist_strategy;

/* Returns the last word of the strategy's name in lower case, such as "auto"; NULL for any other value. */
VKHIST_API const char *vkhist_strategy_name(vkhist_strategy strategy);

/* Flags of an axis. In desc.flags, they hold for every axis. */
#define VKHIST_LOG 0x2U    /* edge k is lo * (hi / lo)^(k / bins), as the nearest double; needs lo > 0 */
#define VKHIST_CLOSED 0x4U /* a sample on the top edge is in the last bin, not above */
#define VKHIST_CLAMP 0x8U  /* samples below and above count in the end bins instead; NaN stays apart */
/* A first pass finds the range: see vkhist_auto_range. The top edge is closed. Without desc.axes or
 * VKHIST_JOINT, the channels share one range if all are automatic; tiles and images always do. It cannot be
 * accumulated. */
#define VKHIST_AUTO_RANGE 0x10U
#define VKHIST_STOPS 0x20U /* as VKHIST_LOG, from 2^lo to 2^hi */

/* The bins of one channel. Bin k holds the samples from edge k up to, but without, edge k + 1.
 * Unless `edges` or VKHIST_LOG says otherwise they are even: a sample x with lo <= x < hi goes to bin
 * floor((x - lo) * bins / (hi - lo)), worked out in exact fractions. */
typedef struct vkhist_axis {
    /* 1 to VKHIST_MAX_BINS. Default: hi - lo rounded up, for 8- and 16-bit integers in even bins over a range
     * that is not automatic; else 256. A scope of deep pixels also gets 256: that is, a joint histogram with
     * chroma, or a VkImage's tiles, where a bin for each value would make VKHIST_MAX_BINS or more in all. */
    uint32_t bins;
    uint32_t flags;
    /* Finite, with lo < hi. If both are 0: every value of an integer type, or of desc.bits; for the chroma
     * of floats, -0.5 to 0.5 and VKHIST_CLOSED; for other floats and logarithmic bins, VKHIST_AUTO_RANGE. */
    double lo, hi;
    /* In place of lo and hi: bins + 1 edges, each above the one before. The outer two may be infinite. */
    const double *edges;
} vkhist_axis;

/* Flags of a description. */
/* One histogram of all the channels together, with the last channel's bin varying fastest. A pixel that is
 * outside counts once: as NaN if any of its samples is, else as above if any is, else as below. */
#define VKHIST_JOINT 0x100U
#define VKHIST_MASKED 0x200U     /* a byte for each pixel; the pixels whose byte is 0 are left out */
#define VKHIST_STATS 0x400U      /* also give a vkhist_stats for each channel; may read the input again */
#define VKHIST_STATS_ONLY 0x800U /* give those, and no histogram */
#define VKHIST_COUNTS_64 0x1000U /* recorded counts have 64 bits, as those of vkhist_count always do */
/* Leave out the pixels whose alpha is 0. It is the last of 4 channels, or of 2 that are not a VkImage's. */
#define VKHIST_SKIP_TRANSPARENT 0x2000U
#define VKHIST_BGR 0x4000U /* blue comes first in memory, and red third */
/* Count light, as f32, in place of the codes of u8 or u16: code / highest code, decoded by the transfer curve
 * that the next flags name. With this, VKHIST_LUMA is luminance. Floats are taken as light already. */
#define VKHIST_LINEAR 0x8000U
#define VKHIST_SRGB 0x10000U /* the colours' codes are sRGB-encoded; an sRGB desc.format says so itself */
/* They are HDR, as BT.2100 defines it, and their light is in cd/m2. Such pixels mostly need VKHIST_BT2020. */
#define VKHIST_PQ 0x200000U
#define VKHIST_HLG 0x400000U /* on a display with a peak of 1000 cd/m2 */
/* They are not encoded. Only Y'CbCr, and the exposure of u8 in memory, need to be told so. */
#define VKHIST_LINEAR_CODES 0x100000U
/* Y'CbCr uses all the codes, as JPEG's does. Without this it has video's limited range: in 8 bits, luma is
 * from 16 to 235, and chroma from 16 to 240. */
#define VKHIST_FULL_RANGE 0x800000U
/* In memory, the last row of each image comes first, as in BMP and OpenGL; so too in the mask and the
 * weights. The region, the tiles and a mosaic still count from the top. */
#define VKHIST_BOTTOM_UP 0x80U
/* Levels, equalize and match: R, G and B each have a table of their own, which takes out a colour cast. */
#define VKHIST_PER_CHANNEL 0x80000000U
/* The image's view is a 2D array. Several layers, or a first_layer, say so themselves. */
#define VKHIST_ARRAY_VIEW 0x20000U
/* These two, and desc.fractions, add results to a recording: see vkhist_info. They take 32-bit counts that
 * are not joint and have no weights. On the host, call vkhist_cumulate, vkhist_otsu and vkhist_quantiles. */
#define VKHIST_CUMULATIVE 0x40000U /* up to 2^20 bins */
#define VKHIST_OTSU 0x80000U       /* up to 2^16 bins */

/* Values for desc.select beside a channel's index, derived from the R, G and B of u8, u16, f16 or f32 pixels.
 * Integers give their own type, by weights with 15 bits after the point, rounded half up. Floats give f32:
 * the products and then the sums are rounded in turn, and a device may take what is under 2^-126 as 0. Of one
 * or two channels, all but the chroma are the first. */
#define VKHIST_LUMA 16
#define VKHIST_MAX_RGB 17 /* NaN if any of the three is */
#define VKHIST_CB 18      /* full-range chroma: grey is at half of an integer's range, and at 0 for floats */
#define VKHIST_CR 19
#define VKHIST_RED 20 /* wherever it lies in the pixel; and also of Y'CbCr */
#define VKHIST_GREEN 21
#define VKHIST_BLUE 22
#define VKHIST_MIN_RGB 23 /* NaN if any of the three is */

typedef enum vkhist_luma {
    VKHIST_BT709 = 0, /* which sRGB shares */
    VKHIST_BT601 = 1, /* which JPEG and OpenCV use */
    VKHIST_BT2020 = 2,
} vkhist_luma;

/* A video frame: a plane of luma, which the type, size and pitches describe, and its chroma. A pixel takes
 * the chroma sample that covers it, and has three channels: Y', Cb and Cr, as they are stored. VKHIST_LUMA,
 * VKHIST_CB and VKHIST_CR are those too. VKHIST_RED and its like are codes of the same depth in full range,
 * by the matrix of desc.luma, and clamped. With VKHIST_LINEAR the channels are the light of R, G and B; the
 * curve is sRGB unless a flag names another. A correction takes and gives only the luma plane, and keeps to
 * its range. Where the size is odd, the chroma's is rounded up. */
typedef enum vkhist_ycbcr {
    VKHIST_NOT_YCBCR = 0,
    VKHIST_NV12 = 1, /* one plane of Cb and Cr in pairs, with half the width and half the height */
    /* The same in u16, with the codes in the high bits: 10, unless desc.bits says otherwise. */
    VKHIST_P010 = 2,
    /* A plane of Cb and one of Cr. These take u8, or u16 with desc.bits. */
    VKHIST_YUV420 = 3, /* half the width and half the height */
    VKHIST_YUV422 = 4, /* half the width */
    VKHIST_YUV444 = 5,
    VKHIST_YUV400 = 6, /* no chroma is stored: it is grey's */
} vkhist_ycbcr;

/* How the samples of pixels lie in memory. None but the first is for f64. With VKHIST_BGR, blue and red trade
 * places in each. A channel's index is its place in memory. */
typedef enum vkhist_layout {
    VKHIST_INTERLEAVED = 0, /* side by side, with any alpha last */
    VKHIST_PLANAR = 1,      /* a plane for each channel: see desc.plane_pitch */
    VKHIST_ALPHA_FIRST = 2, /* four side by side, as ARGB */
    /* A 32-bit word, with R in its lowest 10 bits, then G and B, and alpha in its highest 2. Leave the type
     * and the channels 0: they count as four of u16. */
    VKHIST_RGB10_A2 = 3,
} vkhist_layout;

typedef enum vkhist_encoding {
    VKHIST_UNENCODED = 0,
    VKHIST_ENCODE_SRGB = 1, /* the curve goes on under 0 and over 1 */
} vkhist_encoding;

/* From a pixel's light to what the viewer sees, before anything is derived or binned:
 *   encoding(matrix * (gains * RGB + offsets))
 * Alpha stays as it is, and grey takes only the first gain and offset. The arithmetic is f32, and its
 * rounding may differ from one device to another. Every field is finite. */
typedef struct vkhist_transform {
    uint32_t struct_size;
    vkhist_encoding encoding;
    float gains[3]; /* default, if all are 0: 1 */
    float offsets[3];
    float matrix[3][3]; /* a row for each of the new R, G and B; default, if all are 0: the identity */
} vkhist_transform;

#define VKHIST_TRANSFORM(...) VKHIST_STRUCT(vkhist_transform, __VA_ARGS__)

/* What the histogram is for. An exposure or a correction counts one channel: VKHIST_LUMA, unless desc.select
 * has one.
 *
 * The corrections (equalize, levels, match, CLAHE and threshold) take u8, u16, s16, f16 or f32 pixels, or an
 * image of one of those, with under 2^32 pixels. They choose their bins, so leave those unset: one for each
 * value, and for CLAHE 256 at most. Each makes a table for each image. But for levels and VKHIST_PER_CHANNEL,
 * that maps the luma, and a colour keeps its hue: docs/exactness.md has what becomes of its chroma. Alpha is
 * copied. The mask and VKHIST_SKIP_TRANSPARENT limit what is counted, not what is corrected.
 *
 * Samples of s16, f16 and f32 go through a window: desc.lo to desc.hi becomes the 65536 codes of u16, which
 * are counted and corrected, and then become all of s16, or 0 to 1. With no range, the window is from the
 * least to the greatest finite colour that is counted. A pixel with a NaN colour is not counted, and stays as
 * it is. */
typedef enum vkhist_operation {
    VKHIST_COUNT_ONLY = 0,
    /* See vkhist_metering. Implies VKHIST_LINEAR; and for u8 in memory VKHIST_SRGB, unless the flags name
     * another curve. The bins are logarithmic, and 256 by default. With no range they are 384 from -17
     * to 31 stops, which is from starlight to the sun. What is under the range is black, and is metered only
     * with VKHIST_CLAMP. What is above it is metered as its top bin. All the tiles and images are metered
     * together, and weights count. */
    VKHIST_EXPOSURE = 1,
    VKHIST_EQUALIZE = 2, /* as OpenCV's equalizeHist */
    /* Stretches R, G and B along one line, over the whole range: see vkhist_correction. Unless desc.select
     * has a channel, it counts all three, and finds the line's ends in their counts together. */
    VKHIST_LEVELS = 3,
    /* Each value becomes the lowest at which the target's cumulative share reaches its own. The chroma grows
     * or shrinks as the contrast does. */
    VKHIST_MATCH = 4,
    /* As OpenCV's CLAHE of 8 bits, in desc.tile_columns by tile_rows tiles: default 8 by 8. Where they do not
     * divide the region, it is mirrored outwards as OpenCV does it. Deeper pixels get the same curves, with
     * no steps. The table of a tile with nothing counted changes nothing. */
    VKHIST_CLAHE = 5,
    VKHIST_THRESHOLD = 6, /* white above Otsu's threshold, black up to it; implies VKHIST_OTSU */
    /* These four draw a scope: see vkhist_scope. They take one image, and no weights, rows of tiles or
     * desc.axes. What is outside the range shows at its ends. That is by default all the codes, 0 to 1 for
     * floats, and automatic for other integers. There are up to 256 bins by default, and
     * VKHIST_MAX_SCOPE_BINS at most. */
    VKHIST_DRAW_HISTOGRAM = 7, /* of R, G and B over each other, of grey, or of desc.select or desc.mosaic */
    /* The levels in each column of the picture: of the luma, or of desc.select over each other. It counts
     * desc.tile_columns of those: 512 by default, up to VKHIST_MAX_SCOPE_BINS, and no more than there are
     * pixels. */
    VKHIST_DRAW_WAVEFORM = 8,
    VKHIST_DRAW_PARADE = 9, /* the same of R, G and B, side by side, and by default in 256 columns */
    VKHIST_DRAW_VECTORSCOPE =
        10, /* Cb across and Cr up, with the places of 75% colour bars; up to 1024 bins */
} vkhist_operation;

typedef struct vkhist_rect {
    uint64_t x, y, width, height;
} vkhist_rect;

/* The input is `images` images of `height` rows of `width` pixels, and a pixel is `channels` samples. A plain
 * array is one row. The mask and the weights have the same shape, with one value for each pixel.
 *
 * There is a histogram for each channel (or a joint one) of each tile of each image. They come in the order
 * of a C array [image][tile row][tile column][channel]. */
typedef struct vkhist_desc {
    uint32_t struct_size;
    vkhist_type type;
    uint32_t channels; /* 1 to VKHIST_MAX_CHANNELS; default 1 */
    uint32_t bins;     /* this, lo, hi and edges are those of a vkhist_axis that every channel uses */
    double lo, hi;
    uint64_t width;  /* 0 is an empty input */
    uint64_t height; /* default 1 */
    uint64_t pitch;  /* bytes from one row's start to the next; default: no gap */
    vkhist_strategy strategy;
    /* Bytes of device memory that may be used beside your buffers and the bins' edges; default 256 MiB. Only
     * large inputs with very many bins use any. Less is never an error for the automatic strategy. */
    uint32_t max_scratch_size;

    uint32_t flags;
    vkhist_weights weights;
    const double *edges;
    const vkhist_axis *axes; /* in place of bins, lo, hi and edges: one for each counted channel */

    uint32_t selected; /* count only the first so many channels of `select`, in that order; default: all */
    uint8_t select[VKHIST_MAX_CHANNELS]; /* indices, or VKHIST_LUMA and its like */
    vkhist_rect region;                  /* of each image; all zero for the whole */

    /* Tile i of n across a region of width w starts at floor(i * w / n); likewise down. Default 1. */
    uint32_t tile_columns, tile_rows;
    uint64_t images;      /* default 1 */
    uint64_t image_pitch; /* bytes from one image's start to the next; default: height * pitch */
    uint64_t mask_pitch, mask_image_pitch; /* as pitch and image_pitch */
    uint64_t weights_pitch, weights_image_pitch;

    vkhist_luma luma;
    /* In place of `luma`: the weights of R, G and B. For integers none is negative, and they add up to 1 at
     * most. */
    float coefficients[3];
    vkhist_operation operation;
    uint32_t fraction_count; /* a recording also writes these quantiles; implies VKHIST_CUMULATIVE */
    const double *fractions;

    /* For a plan that reads a VkImage: the VkFormat of its view, in place of type, channels and the pitches.
     * Width and height are those of the mip level, and `images` is the number of layers.
     * UNORM and SRGB formats of up to 16 bits give their stored codes, as u8 or u16, by default with a bin
     * for each code. UINT and SINT formats give their integers, and all others the f32 that is sampled. */
    uint32_t format;
    uint32_t level, first_layer; /* from the view's first */
    uint32_t step;               /* count every nth pixel of every nth row of the region; default 1 */

    /* Of u8 or u16 that hold fewer bits, such as a camera's 12 in the low bits of 16. Default: all; it is
     * never guessed. The highest code is then 2^bits - 1. Light, luma, chroma and the corrections take a
     * sample above that as the highest code, and a correction gives none above it. */
    uint32_t bits;

    /* For a VkImage: the VkFormat of buffers.mask_image, such as R8_UNORM, R8_UINT or S8_UINT. That mask
     * takes the place of VKHIST_MASKED. */
    uint32_t mask_format;

    /* With VKHIST_PLANAR: bytes from one channel's plane to the next. Default: height * pitch, where `pitch`
     * is that of a plane; and by default each image has all its planes before the next. */
    uint64_t plane_pitch;
    vkhist_layout layout;

    /* With this, leave `channels` 0. For a VkImage, `format` is that of the luma's view: R8_UNORM, R16_UNORM,
     * or a padded one such as R10X6_UNORM_PACK16. */
    vkhist_ycbcr ycbcr;
    /* In memory: bytes from one row of chroma to the next. Default: no gap, if `pitch` is unset; else as many
     * as in `pitch`, or half as many for a plane of half the width. */
    uint64_t chroma_pitch;
    /* Bytes from the start of a frame's luma to its Cb and its Cr; pairs need only the first. Default: each
     * plane follows the one before. Frames are `image_pitch` apart, and by default follow each other too. */
    uint64_t chroma_offsets[2];

    /* For u8, u16, f16 and f32, and not for an exposure or a correction. Implies VKHIST_LINEAR. The range is
     * then 0 to 1 by default, with VKHIST_CLAMP, as on a display. A vkhist_frame may bring another. */
    const vkhist_transform *transform;

    /* For one channel from a raw sensor: its colour filter array, from the image's top left pixel on. Each
     * colour then counts as a channel, and all have the same bins. It is up to VKHIST_MAX_MOSAIC rows of up
     * to as many colours: R, G and B, or for four 0 to 3. Unless it is square, a '/' stands between the rows.
     * So a Bayer pattern is "RGGB", or "0132" with its two greens apart. It takes no selection or transform,
     * and no operation but VKHIST_DRAW_HISTOGRAM. */
    const char *mosaic;
} vkhist_desc;

/* A max_scratch_size that allows none. */
#define VKHIST_NO_SCRATCH 1U

#define VKHIST_DESC(...) VKHIST_STRUCT(vkhist_desc, __VA_ARGS__)

/* A description with its defaults filled in, and what the library chose for it. */
typedef struct vkhist_info {
    uint32_t struct_size;
    /* Of a plan, and of a blocking call that runs on the device; never AUTO. VKHIST_STRATEGY_CPU if no plan
     * can be made, and then vkhist_plan_create tells why. arrays.strategy has what a call really took. */
    vkhist_strategy strategy;
    uint32_t channels;   /* that are counted */
    uint32_t bins;       /* in a histogram: the most of any channel, or their product if it is joint */
    uint64_t histograms; /* 0 with VKHIST_STATS_ONLY */
    uint64_t stats;      /* one for each counted channel of each tile of each image, if asked for */
    vkhist_axis axes[VKHIST_MAX_CHANNELS]; /* an automatic range has its flag set, and lo = hi = 0 */
    /* Bytes from the first pixel of the input to the end of the region's last, or of its chroma; 0 if there
     * is none. */
    uint64_t samples_size, mask_size, weights_size;

    /* What vkhist_record writes. It starts with the counts, as uint32_t, or uint64_t with VKHIST_COUNTS_64.
     * Bin b of histogram h is element h * stride + b; its outside counts are at h * stride + below, + above
     * and + nan. */
    uint64_t device_counts_size; /* bytes in all, with the library's own state at the end */
    uint32_t stride;
    uint32_t below, above, nan;
    /* Bytes from there to arrays of the structs below. Their doubles are IEEE binary64 on every device. */
    uint64_t ranges_offset; /* a vkhist_range for each channel, written where the range is automatic */
    uint64_t stats_offset;
    uint64_t sums_offset;  /* for weights: element h * (bins + 3) + b, or + below, + above and + nan */
    uint64_t scratch_size; /* bytes that a binding needs; vkhist_count needs only what one chunk does */
    /* More arrays in what vkhist_record writes, each only if it is asked for. */
    uint64_t
        cumulative_offset; /* uint32_t: element h * stride + b is the sum of bins 0 to b, up to 2^32 - 1 */
    uint64_t quantiles_offset; /* vkhist_quantile: element h * fraction_count + i */
    uint64_t otsu_offset;      /* uint32_t: for each histogram, the bin that vkhist_otsu gives */
    /* uint32_t: in tile or image t, a correction maps value v to element t * stride + v; with
     * VKHIST_PER_CHANNEL, each image has three of those. For CLAHE of over 8 bits, v and the element are on
     * scales of 8 and 16 bits, and values between two are interpolated. In a limited range, both count from
     * black. */
    uint64_t tables_offset;
    uint64_t state_size; /* bytes for vkhist_buffers.state; 0 if a binding needs none */
    vkhist_type type;    /* of the values that are counted */
    /* Of an exposure, a float to multiply the stored frame by: the new scale over the pre-exposure. */
    uint64_t gain_offset;
    /* Of a correction: the bytes from tables_offset that one image has, to keep or to apply to another. They
     * are the same on every device; docs/formats.md has their layout. */
    uint64_t table_size;
    uint32_t flags; /* the description's, with those that it implies and less those of its axes */
    vkhist_weights weights;
} vkhist_info;

#define VKHIST_INFO() VKHIST_STRUCT(vkhist_info, )

/* Checks `desc` and fills `info` with what vkhist_count and vkhist_plan_create would do with it.
 * Makes no Vulkan call. */
VKHIST_API vkhist_status vkhist_get_info(const vkhist_context *context, const vkhist_desc *desc,
                                         vkhist_info *info);

/* ---- Results ----------------------------------------------------------------------------------- */

/* The samples of one histogram that fell in no bin. Integer samples are never NaN. */
typedef struct vkhist_outside {
    uint64_t below, above, nan;
} vkhist_outside;

/* The weights in one bin, and their squares. The bin's count is the number of entries.
 * A call sums exactly and rounds once, so the bits depend on neither the run, the device nor the threads.
 * Infinite and NaN weights act as in IEEE addition.
 * A recorded exposure with weights of u8 or u16 leaves the squares at 0. */
typedef struct vkhist_sums {
    double sumw, sumw2;
    uint64_t exact_sumw[2], exact_sumw2[2]; /* of integer weights: the low and the high 64 bits */
} vkhist_sums;

typedef struct vkhist_outside_sums {
    vkhist_sums below, above, nan;
} vkhist_outside_sums;

/* Of a channel's finite samples in the region and the mask, whatever their bins and weights.
 * All zero if there are none. */
typedef struct vkhist_stats {
    uint64_t count;
    double min, max;
    double least_positive; /* 0 if there is none */
    double mean;
    double variance; /* the mean squared distance from the mean: divided by count, not count - 1 */
    double
        mean_low; /* what rounding took from the mean. Merging needs it, where the samples differ little. */
} vkhist_stats;

typedef struct vkhist_range {
    double lo, hi;
} vkhist_range;

/* As vkhist_quantiles gives it, but in f32. An empty histogram has bin 0 and NaN. */
typedef struct vkhist_quantile {
    uint32_t bin;
    float value;
} vkhist_quantile;

/* ---- The blocking call ------------------------------------------------------------------------- */

/* Flag: add to the results that are there, in place of clearing them first. Zeroed memory is empty. */
#define VKHIST_ACCUMULATE 0x1U

/* Each size is the bytes that may be read or written there. vkhist_info gives the least of each. What the
 * description does not ask for is not touched. An input may be NULL if it is empty. */
typedef struct vkhist_arrays {
    uint32_t struct_size;
    uint32_t flags; /* 0 or VKHIST_ACCUMULATE */
    const void *samples;
    size_t samples_size;
    /* Bin b of histogram h is counts[h * info.bins + b]. A channel with fewer bins ends in zeros. */
    uint64_t *counts;
    size_t counts_size;
    vkhist_outside *outside; /* one for each histogram, or NULL */
    size_t outside_size;     /* default: enough for one tile of one image */
    const uint8_t *mask;
    size_t mask_size;
    const void *weights;
    size_t weights_size;
    vkhist_sums *sums; /* for weights; laid out as the counts */
    size_t sums_size;
    vkhist_outside_sums *outside_sums; /* for weights: one for each histogram, or NULL */
    size_t outside_sums_size;
    vkhist_stats *stats;
    size_t stats_size;
    vkhist_range *ranges; /* gets the outer edges of each counted channel; or NULL */
    /* Gets where the call ran: VKHIST_STRATEGY_CPU, or the device's strategy. Or NULL. */
    vkhist_strategy *strategy;
    /* For one frame of Y'CbCr whose planes lie apart, in place of desc.chroma_offsets: Cb or the pairs, and
     * Cr. `samples` then holds only the luma. */
    const void *chroma[2];
    size_t chroma_size; /* of each */
} vkhist_arrays;

#define VKHIST_ARRAYS(...) VKHIST_STRUCT(vkhist_arrays, __VA_ARGS__)

/* Counts samples in host memory, and returns when the results are written.
 * The input and the results may be of any size, and the bytes between rows need not be readable. On a device
 * the input streams through in chunks, none long enough for a desktop's GPU watchdog, and calls take turns.
 * The first call of a kind there compiles a pipeline, which a default context does not wait for. The context
 * keeps what it has built: see vkhist_trim. */
VKHIST_API vkhist_status vkhist_count(vkhist_context *context, const vkhist_desc *desc,
                                      const vkhist_arrays *arrays);

/* The first pass of an automatic range, by itself. It is vkhist_count with VKHIST_STATS_ONLY, but leaves the
 * mean and the variance 0, which on the CPU is several times as fast. It takes no tiles. */
VKHIST_API vkhist_status vkhist_find_extremes(vkhist_context *context, const vkhist_desc *desc,
                                              const vkhist_arrays *arrays);

/* ---- Exposure and corrections ------------------------------------------------------------------ */

/* What a meter has settled on, frame after frame. Zeroed memory is a meter that has seen nothing. It is also
 * the layout of vkhist_buffers.exposure, in std430 and std140 alike. Stops are the log2 of a luminance. */
typedef struct vkhist_exposure {
    /* Multiply the scene by this: 0.18 * 2^(compensation + curve - adapted). Finite and above 0. */
    float scale;
    float adapted;   /* stops: follows `metered`, within the limits */
    float metered;   /* stops: the mean of the latest frame that had something to meter */
    uint32_t frames; /* that had something to meter; it stops at 2^32 - 1 */
} vkhist_exposure;

/* Flag: forget the frames before, as after a camera cut. The first frame that is metered needs none. */
#define VKHIST_RESET 0x1000000U
/* Flag: `darkest`, `brightest` and the curve's `stops` are EV100. */
#define VKHIST_EV100 0x40000000U

/* EV100 is stops plus this, for a scene in cd/m2: ISO 100, with a meter's usual constant of 12.5. */
#define VKHIST_EV100_OFFSET 3.0F

/* Which pixels of the region are metered. The counts hold only those. A pattern other than the average takes
 * no tiles, and a region of up to 32768 by 32768. */
typedef enum vkhist_pattern {
    VKHIST_AVERAGE = 0, /* all */
    /* All at the centre, falling evenly to none at the radius. A fixed dither picks them. */
    VKHIST_CENTRE_WEIGHTED = 1,
    VKHIST_SPOT = 2, /* those within the radius */
} vkhist_pattern;

/* Each is from -120 to 120, and is rounded to 1/256. */
typedef struct vkhist_curve_point {
    float stops, compensation;
} vkhist_curve_point;

/* The meter takes the mean of the log luminance between two percentiles, with each pixel at the middle of its
 * bin. NaN is never metered. A frame with nothing to meter, such as a black one, leaves `adapted` as it is.
 * With NULL in place of this struct, `adapted` follows each frame at once. */
typedef struct vkhist_metering {
    uint32_t struct_size;
    uint32_t flags;  /* 0 or VKHIST_RESET */
    float seconds;   /* since the frame before; 0 holds `adapted` still */
    float low, high; /* the percentiles, as fractions with 0 <= low < high <= 1; `high` is 1 by default */
    /* In a second, `adapted` covers all but e^-speed of its way, at any frame rate. INFINITY is at once. */
    float brighten_speed;     /* when the scene has grown darker; default 1 */
    float darken_speed;       /* default 3 */
    float darkest, brightest; /* stops: the limits of `adapted`. Each is none if it is 0. */
    float compensation;       /* stops, from -64 to 64: more gives a brighter picture, at once */
    /* Stops. If it is set, the speeds are in stops a second, and turn exponential within this of the goal. */
    float transition;
    /* What the scene was multiplied by before it was stored: from 2^-126 to 2^126, or VKHIST_LAST_SCALE.
     * With 0, nothing. The bins and the results are of the scene itself. */
    float pre_exposure;
    vkhist_pattern pattern;
    /* Of the pattern, as a share of the mean of the region's width and height, up to 2. Default 0.5, and
     * 0.075 for a spot. */
    float radius;
    float centre[2]; /* its shift from the middle, right and down: from -0.5 to 0.5 of the region's size */
    /* More compensation, by the value of `adapted`. The points' stops rise. Straight lines join them, and the
     * curve is level beyond its ends. */
    const vkhist_curve_point *curve;
    uint32_t curve_points;
} vkhist_metering;

/* For `pre_exposure`: the scale that the exposure has before this frame, or 1 if it is still zeroed. A
 * recording reads it on the device, so zero that exposure once. */
#define VKHIST_LAST_SCALE (-1.0F)

/* For `darkest` or `brightest`: a limit at 0 stops. */
#define VKHIST_ZERO_STOPS 1e-30F

#define VKHIST_METERING(...) VKHIST_STRUCT(vkhist_metering, __VA_ARGS__)

/* Counts host memory as vkhist_count does, and moves `exposure` on by one frame. desc.operation is
 * VKHIST_EXPOSURE, or 0 for the same. Of `arrays`, only the inputs and `strategy` are used. `metering` may be
 * NULL. */
VKHIST_API vkhist_status vkhist_meter(vkhist_context *context, const vkhist_desc *desc,
                                      const vkhist_arrays *arrays, const vkhist_metering *metering,
                                      vkhist_exposure *exposure);

/* A correction uses only its own fields. */
typedef struct vkhist_correction {
    uint32_t struct_size;
    /* VKHIST_LEVELS: the shares of the darkest and the brightest samples that may become black and white.
     * Together they are under 1. With 0, the minimum and the maximum do. */
    double shadows, highlights;
    /* VKHIST_CLAHE: the most in a bin, as a multiple of the mean. Default 2; INFINITY is no limit. */
    double clip;
    /* VKHIST_MATCH in vkhist_correct: the target's count for each value, under 2^32 in all; with
     * VKHIST_PER_CHANNEL, three of those in turn. A window's target has the 65536 codes. An empty target
     * changes nothing. A recording reads vkhist_buffers.target instead. */
    const uint64_t *target;
    size_t target_size;
    /* In vkhist_correct: one image's table, from vkhist_measure or from a recording. It is applied to every
     * image, and nothing is counted. The description must be that of the table in its operation, depth, tiles
     * and VKHIST_PER_CHANNEL. A recording reads vkhist_buffers.table instead. */
    const void *table;
    size_t table_size;
} vkhist_correction;

#define VKHIST_CORRECTION(...) VKHIST_STRUCT(vkhist_correction, __VA_ARGS__)

/* Applies desc.operation to host memory, and returns when `output` is written. That is laid out as the
 * samples, and may be the same memory; only the region is written. Of `arrays`, only the inputs and
 * `strategy` are used. `correction` may be NULL. The CPU gives the same pixels as a device, and takes over
 * for an input that passes the device's buffer range, or has over 512 MiB, or over 2^26 pixels (2^28 on a
 * discrete GPU). */
VKHIST_API vkhist_status vkhist_correct(vkhist_context *context, const vkhist_desc *desc,
                                        const vkhist_arrays *arrays, const vkhist_correction *correction,
                                        void *output, size_t output_size);

/* As vkhist_correct, but it stops at the tables, and writes vkhist_info.table_size bytes for each image. This
 * call, and a correction by such a table, always run on the CPU. */
VKHIST_API vkhist_status vkhist_measure(vkhist_context *context, const vkhist_desc *desc,
                                        const vkhist_arrays *arrays, const vkhist_correction *correction,
                                        void *tables, size_t tables_size);

/* ---- Scopes ------------------------------------------------------------------------------------ */

/* A scope is drawn in opaque RGBA8, on black and with a faint graticule. Brightness stands for a share of the
 * picture, so it depends on the size of neither the picture nor the drawing. A histogram's tallest few bars
 * may pass its top, so that a spike does not flatten the rest. Devices and the CPU differ by one code at
 * most. */
typedef struct vkhist_scope {
    uint32_t struct_size;
    uint32_t width, height; /* of the drawing: 1 to VKHIST_MAX_SCOPE_SIZE */
    uint32_t x, y;  /* of its top left corner in the output, the rest of which is left alone; under 65536 */
    float gain;     /* up to 1e6: more makes a trace brighter, and a histogram taller; default 1 */
    uint64_t pitch; /* for vkhist_draw: bytes from one row's start to the next; default 4 * (x + width) */
} vkhist_scope;

#define VKHIST_SCOPE(...) VKHIST_STRUCT(vkhist_scope, __VA_ARGS__)

/* Counts host memory as vkhist_count does, and draws the scope of desc.operation into `pixels`. Of `arrays`,
 * only the inputs, `ranges` and `strategy` are used. */
VKHIST_API vkhist_status vkhist_draw(vkhist_context *context, const vkhist_desc *desc,
                                     const vkhist_arrays *arrays, const vkhist_scope *scope, void *pixels,
                                     size_t pixels_size);

/* ---- Working with results, on the CPU ---------------------------------------------------------- */

/* Adds the results in `part` to those in `total`, as if its samples had been counted there too. Both come
 * from the bins and tiles of `desc`. Statistics merge by Chan's formulas. The inputs are not used. */
VKHIST_API vkhist_status vkhist_merge(const vkhist_desc *desc, const vkhist_arrays *total,
                                      const vkhist_arrays *part);

/* Returns the range that VKHIST_AUTO_RANGE gives an axis with these flags, for the samples of `count`
 * statistics together. It is from the minimum to the maximum; c - 0.5 to c + 0.5 if both are c; and 0 to 1 if
 * there is no finite sample. With VKHIST_LOG only positive samples matter, and the last two are c / 2 to
 * 2 * c, and 1 to 10. With this you can find one range for input that takes several calls. */
VKHIST_API vkhist_range vkhist_auto_range(const vkhist_stats *stats, size_t count, uint32_t flags);

/* Writes the axis's bins + 1 edges. The axis needs its bins and its range or edges. An even edge that is no
 * double is rounded up, so comparing any sample with these edges gives the bin that it is counted in. */
VKHIST_API vkhist_status vkhist_get_edges(const vkhist_axis *axis, double *edges, size_t edges_size);

/* Sets cumulative[b] to the sum of counts[0] to counts[b]. The two may be one array. */
VKHIST_API void vkhist_cumulate(const uint64_t *counts, uint32_t bins, uint64_t *cumulative);

/* Sets `*bin` to Otsu's threshold: the last bin of the lower of two classes with the most variance between
 * them. The arithmetic is exact, and of tied thresholds it gives the lowest. With under two bins in use there
 * is nothing to split, and it gives the middle: (bins - 1) / 2. */
VKHIST_API vkhist_status vkhist_otsu(const uint64_t *counts, uint32_t bins, uint32_t *bin);

/* One histogram that is not joint, with an axis as vkhist_get_edges needs it. */
typedef struct vkhist_histogram {
    uint32_t struct_size;
    vkhist_type type;
    vkhist_axis axis;
    const uint64_t *counts;
    const vkhist_sums *sums; /* if not NULL, used in place of the counts; none may be negative */
} vkhist_histogram;

#define VKHIST_HISTOGRAM(...) VKHIST_STRUCT(vkhist_histogram, __VA_ARGS__)

/* For each of `count` fractions from 0 to 1, gives the value up to which that much of the histogram lies;
 * 0.5 gives the median. Samples outside the bins are left out, and an empty histogram gives NaN.
 * The value is in the bin of the true quantile (the lowest sample that reaches the fraction), so it is off by
 * that bin's width at most. Samples are taken as spread evenly in a bin. Integer types give a whole number,
 * which is exact where each value has its own bin. */
VKHIST_API vkhist_status vkhist_quantiles(const vkhist_histogram *histogram, const double *fractions,
                                          double *values, size_t count);

/* What a recording wrote, once it is in host memory. The calls below read it as it lies. */
typedef struct vkhist_recorded {
    uint32_t struct_size;
    const vkhist_info *info; /* of the recording's description and context; any edges must still be there */
    const void *results;     /* at a multiple of 8 */
    size_t results_size;     /* at least info->cumulative_offset */
} vkhist_recorded;

#define VKHIST_RECORDED(...) VKHIST_STRUCT(vkhist_recorded, __VA_ARGS__)

/* As vkhist_quantiles and vkhist_otsu, for one of the histograms, which must not be joint. Quantiles go by
 * any weights, and by an automatic range as the recording found it. */
VKHIST_API vkhist_status vkhist_recorded_quantiles(const vkhist_recorded *recorded, uint64_t histogram,
                                                   const double *fractions, double *values, size_t count);
VKHIST_API vkhist_status vkhist_recorded_otsu(const vkhist_recorded *recorded, uint64_t histogram,
                                              uint32_t *bin);

/* As vkhist_merge: adds them to `total`. Into zeroed arrays, that gives what vkhist_count would. */
VKHIST_API vkhist_status vkhist_recorded_merge(const vkhist_arrays *total, const vkhist_recorded *part);

#ifdef __cplusplus
}
#endif

/* ---- Behind VKHIST_DESC and its like ----------------------------------------------------------- */

#ifndef __cplusplus
#define VKHIST_STRUCT(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})
#else

/* C++ has no compound literals, so it takes the address of a temporary. Its compilers warn of each field that
 * is left out, unless they are told in these ways; and Clang then warns of a pointer that is kept. */
#ifdef __clang__
#define VKHIST_TEMPORARY [[clang::lifetimebound]]
#define VKHIST_QUIETLY(expression)                                                                           \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wmissing-field-initializers\"")    \
        expression _Pragma("clang diagnostic pop")
#else
#ifdef __GNUC__
#pragma GCC system_header
#endif
#define VKHIST_TEMPORARY
#define VKHIST_QUIETLY(expression) expression
#endif

extern "C++" template <class Struct> Struct *vkhist_address_of(Struct &&temporary VKHIST_TEMPORARY)
{
    return &temporary;
}

#define VKHIST_STRUCT(type, ...)                                                                             \
    (VKHIST_QUIETLY(vkhist_address_of((type{.struct_size = sizeof(type), __VA_ARGS__}))))
#endif

#endif
