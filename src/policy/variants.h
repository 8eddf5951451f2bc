/* Fits each kernel to the device: its workgroup, and how it spends shared memory. */
#ifndef VKHIST_POLICY_VARIANTS_H
#define VKHIST_POLICY_VARIANTS_H

#include "desc/problem.h"
#include "interface/params.h"
#include "policy/tuning.h"

#define WORD_SIZE 4

enum kernel {
    KERNEL_CLEAR,
    KERNEL_WIDEN,
    KERNEL_RANGE,
    KERNEL_STATS,
    KERNEL_WEIGH_TOTAL,
    KERNEL_CUMULATE,
    KERNEL_QUANTILES,
    KERNEL_OTSU,
    KERNEL_EXPOSURE,
    KERNEL_TABLES,
    KERNEL_CLIP,
    KERNEL_APPLY,
    KERNEL_DRAIN,
    KERNEL_WEIGH_DRAIN,
    KERNEL_BYTES,
    KERNEL_PRIVATE,
    KERNEL_CACHE,
    KERNEL_GLOBAL,
    KERNEL_PACKED,
    KERNEL_PARTITION,
    KERNEL_SURVEY,
    /* From here on they read pixels. */
    KERNEL_PRIVATE_PIXELS,
    KERNEL_CACHE_PIXELS,
    KERNEL_GLOBAL_PIXELS,
    KERNEL_PACKED_PIXELS,
    KERNEL_PARTITION_PIXELS,
    KERNEL_SURVEY_PIXELS,
    KERNEL_WEIGH_PRIVATE,
    KERNEL_WEIGH_GLOBAL,
    KERNEL_WEIGH_SORT,
    KERNEL_COUNT
};

/* All that a pipeline depends on. The first three fields name its module, and the others are its
 * specialization constants, in order. */
struct variant {
    uint32_t kernel;
    uint32_t texels;
    uint32_t layered;
    uint32_t workgroup_size;
    uint32_t sample_size;
    uint32_t channels;
    uint32_t shared_words;
    uint32_t copies;
    uint32_t slots;
    uint32_t bits;
    uint32_t buckets;
    uint32_t kind;
    uint32_t tabled;
    uint32_t axes;
    uint32_t weight_size;
    uint32_t weight_kind;
    uint32_t closed;
    uint32_t sources;
    uint32_t components;
    uint32_t stored_size;
    uint32_t reading;
    uint32_t operation;
};

static inline bool reads_pixels(const struct variant *variant)
{
    return variant->kernel >= KERNEL_PRIVATE_PIXELS;
}

/* A window's image changes its size, and that must not need another pipeline. */
static inline bool may_be_resized(const struct problem *problem)
{
    return reads_image(problem);
}

static inline uint32_t key_count(const struct problem *problem)
{
    return counter_count(problem) * problem->histograms;
}

/* The most bins in a channel that the strategy can count for this problem's type and channels. */
uint32_t vkhist_most_bins(const vkhist_facts *facts, const struct tuning *tuning,
                          const struct problem *problem, vkhist_strategy strategy);

/* The kernel that reads the samples. The problem's bins must be within vkhist_most_bins. */
struct variant vkhist_count_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, vkhist_strategy strategy);

struct variant vkhist_drain_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, const struct variant *partition);

struct variant vkhist_reduce_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                     const struct problem *problem);

/* Gives the variant what it needs to read the problem's pixels whole. */
void vkhist_fit_colours(struct variant *variant, const struct problem *problem);

/* A kernel that reads no samples, and no scratch. */
struct variant vkhist_task_variant(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, enum kernel kernel);

#endif
