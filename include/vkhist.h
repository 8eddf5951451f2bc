/* vkhist: exact histograms, counted by Vulkan compute shaders.
 *
 * This header counts host memory with one blocking call, and needs no Vulkan headers.
 * vkhist_vulkan.h records the same work into a command buffer of yours.
 *
 * Every struct that you pass begins with `struct_size`. Set it to the struct's sizeof, so that later
 * releases can append fields; in C the VKHIST_DESC(...) family of macros does that. In every other field
 * zero means the default. The library keeps no pointer to a struct after the call returns.
 *
 * The library has no global state, and never prints or aborts. */
#ifndef VKHIST_H
#define VKHIST_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VKHIST_BUILDING_SHARED)
#define VKHIST_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VKHIST_API __attribute__((visibility("default")))
#else
#define VKHIST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define VKHIST_MAX_CHANNELS 4
#define VKHIST_MAX_BINS 16777216

/* Returns the library's version as "MAJOR.MINOR.PATCH". */
VKHIST_API const char *vkhist_version(void);

/* ---- Status ------------------------------------------------------------------------------------ */

typedef enum vkhist_code {
    VKHIST_OK = 0,
    VKHIST_INVALID = 1,       /* an argument breaks this header's contract */
    VKHIST_UNSUPPORTED = 2,   /* a valid request that this device or context cannot serve */
    VKHIST_NO_DEVICE = 3,     /* no Vulkan device, or none that matches */
    VKHIST_OUT_OF_MEMORY = 4, /* on the host or the device */
    VKHIST_DEVICE_LOST = 5,   /* destroy the context */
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
} vkhist_facts;

typedef enum vkhist_pick {
    VKHIST_PICK_BEST = 0,   /* the Vulkan device of the highest kind; the CPU if there is none */
    VKHIST_PICK_VULKAN = 1, /* the same, but VKHIST_NO_DEVICE in place of the CPU */
    VKHIST_PICK_INDEX = 2,  /* device `index` of vkhist_list_devices */
    VKHIST_PICK_NAME = 3,   /* the best device whose name contains `name`, in any letter case */
    VKHIST_PICK_CPU = 4,    /* the CPU; Vulkan is not loaded */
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
    /* Bytes that vkhist_count sends to the device at a time: 64 to 2^27. It keeps three such chunks. */
    uint64_t chunk_size;
} vkhist_options;

#define VKHIST_OPTIONS(...) (&(vkhist_options){.struct_size = sizeof(vkhist_options), __VA_ARGS__})

/* One device, with its pipelines and staging memory. Any number of threads may use a context at once. */
typedef struct vkhist_context vkhist_context;

/* Lists the Vulkan devices that the library can use: those with Vulkan 1.1 and a compute queue.
 * Sets `*count` to their number, which is 0 where there is no Vulkan, and fills at most `capacity` entries
 * of `facts`. Set `struct_size` in the first entry. `facts` may be NULL if `capacity` is 0. */
VKHIST_API vkhist_status vkhist_list_devices(vkhist_facts *facts, uint32_t capacity, uint32_t *count);

/* Creates a context on a Vulkan instance and device of its own, or on the CPU. `options` may be NULL. */
VKHIST_API vkhist_status vkhist_create(const vkhist_options *options, vkhist_context **context);

/* Frees a context; NULL is allowed. Destroy its plans and bindings first. */
VKHIST_API void vkhist_destroy(vkhist_context *context);

/* Fills `facts` with the context's device, after the options' caps. `kind` tells a CPU fallback. */
VKHIST_API vkhist_status vkhist_get_facts(const vkhist_context *context, vkhist_facts *facts);

/* ---- What to count ----------------------------------------------------------------------------- */

/* Samples are in the host's byte order and need no alignment. */
typedef enum vkhist_type {
    VKHIST_U8 = 0,
    VKHIST_U16 = 1,
    VKHIST_U32 = 2,
} vkhist_type;

/* How the device counts. Every strategy gives the same counts. */
typedef enum vkhist_strategy {
    VKHIST_STRATEGY_AUTO = 0,
    VKHIST_STRATEGY_PRIVATE = 1, /* copies of the histogram in shared memory; refused if none fits */
    VKHIST_STRATEGY_CACHE = 2,   /* the first bins seen in shared memory, the others by global atomics */
    VKHIST_STRATEGY_GLOBAL = 3,  /* global atomics, one for each run of equal bins */
    VKHIST_STRATEGY_PACKED = 4,  /* frequent bins in shared memory, and a few bits there for each other bin */
    VKHIST_STRATEGY_PARTITION = 5, /* frequent bins in shared memory, the others sorted through scratch */
    VKHIST_STRATEGY_CPU = 6,       /* only reported: a CPU context uses it whatever was asked */
} vkhist_strategy;

/* Returns the last word of the strategy's name in lower case, such as "auto"; NULL for any other value. */
VKHIST_API const char *vkhist_strategy_name(vkhist_strategy strategy);

/* The input is `height` rows of `width` pixels, and a pixel is `channels` samples. A plain array is one row.
 * Each channel gets a histogram of `bins` even bins over [lo, hi). A sample x in that range goes to bin
 * floor((x - lo) * bins / (hi - lo)), worked out in exact fractions; the others count as below or above. */
typedef struct vkhist_desc {
    uint32_t struct_size;
    vkhist_type type;
    uint32_t channels; /* 1 to VKHIST_MAX_CHANNELS; default 1 */
    uint32_t bins;     /* 1 to VKHIST_MAX_BINS; default: hi - lo rounded up for u8 and u16, 256 for u32 */
    double lo, hi;     /* finite, with lo < hi; if both are 0, every value of the type */
    uint64_t width;    /* 0 is an empty input */
    uint64_t height;   /* default 1 */
    uint64_t pitch;    /* bytes from one row's start to the next; default: no gap */
    vkhist_strategy strategy;
    /* Bytes of device memory that may be used beside the samples and the counts; default 256 MiB. Only large
     * inputs with very many bins use any. Less is never an error for the automatic strategy, only slower. */
    uint32_t max_scratch_size;
} vkhist_desc;

/* A max_scratch_size that allows none. */
#define VKHIST_NO_SCRATCH 1U

#define VKHIST_DESC(...) (&(vkhist_desc){.struct_size = sizeof(vkhist_desc), __VA_ARGS__})

/* A description with its defaults filled in, and what the library chose for it. */
typedef struct vkhist_info {
    uint32_t struct_size;
    vkhist_strategy strategy; /* never AUTO */
    uint32_t channels;
    uint32_t bins;
    double lo, hi;
    uint64_t samples_size; /* bytes from the first sample to the end of the last */
    /* The counts that vkhist_record writes, as an array of uint32_t. Bin b of channel c is element
     * c * stride + b; that channel's outside counts are at c * stride + below, + above and + nan. */
    uint64_t device_counts_size; /* bytes */
    uint32_t stride;
    uint32_t below, above, nan;
    uint64_t scratch_size; /* bytes that a binding needs; vkhist_count needs only what one chunk does */
} vkhist_info;

/* Checks `desc` and fills `info` with what vkhist_count and vkhist_plan_create would do with it.
 * Makes no Vulkan call. */
VKHIST_API vkhist_status vkhist_get_info(const vkhist_context *context, const vkhist_desc *desc,
                                         vkhist_info *info);

/* ---- The blocking call ------------------------------------------------------------------------- */

/* Flag: add to the counts that are there, in place of clearing them first. */
#define VKHIST_ACCUMULATE 1U

/* The samples of one channel that fell in no bin. Integer samples are never NaN. */
typedef struct vkhist_outside {
    uint64_t below, above, nan;
} vkhist_outside;

typedef struct vkhist_arrays {
    uint32_t struct_size;
    uint32_t flags;          /* 0 or VKHIST_ACCUMULATE */
    const void *samples;     /* the first sample; may be NULL for an empty input */
    size_t samples_size;     /* bytes that may be read there: at least vkhist_info.samples_size */
    uint64_t *counts;        /* bin b of channel c is counts[c * bins + b] */
    size_t counts_size;      /* bytes that may be written there: at least channels * bins * 8 */
    vkhist_outside *outside; /* one for each channel, or NULL */
} vkhist_arrays;

#define VKHIST_ARRAYS(...) (&(vkhist_arrays){.struct_size = sizeof(vkhist_arrays), __VA_ARGS__})

/* Counts samples in host memory, and returns when the counts are written.
 * The input may be of any size: it streams through the device in chunks, each copied while the one before
 * is counted. The bytes between rows are not read. The first call of a kind compiles a pipeline and takes
 * staging memory, which the context keeps. Calls on one Vulkan context take turns. */
VKHIST_API vkhist_status vkhist_count(vkhist_context *context, const vkhist_desc *desc,
                                      const vkhist_arrays *arrays);

#ifdef __cplusplus
}
#endif

#endif
