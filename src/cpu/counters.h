/* One worker's counters, sums and statistics for a cell, and how they are laid out. */
#pragma once

#include "cpu/recipe.h"
#include "cpu/sums.h"
#include "cpu/tables.h"
#include "desc/geometry.h"

/* How a call counts, and how each worker's share of the scratch is laid out. */
struct method {
    const struct problem *problem;
    const struct recipe *recipe;
    const vkhist_arrays *arrays;
    bool counts_codes; /* the tables' keys are codes, which are binned afterwards */
    uint32_t tables;   /* 0 if the samples are too few for the bins, and go straight to the results */
    size_t block_pixels;
    struct table_format table;
    bool has_pairs; /* of the bytes of all the axes */
    struct sums_format sums;
    size_t limb_count;
    uint64_t size; /* bytes for the tables, and then the limbs or the pairs */
};

struct counters {
    const struct method *method;
    unsigned char *memory;
    uint64_t cell;
    vkhist_stats *stats; /* one for each axis, unless the codes give them */
};

/* But for its recipe. `exponents` are those of the weights. */
struct method vkhist_method_for(const struct problem *problem, const struct geometry *geometry,
                                const vkhist_arrays *arrays, struct exponents exponents, uint32_t threads);

static inline struct key_table *table_in(const struct counters *counters, uint32_t index)
{
    return (void *)(counters->memory + sizeof(uint32_t) * index * counters->method->table.words);
}

static inline int64_t *limbs_in(const struct counters *counters)
{
    return (void *)table_in(counters, counters->method->tables);
}

static inline int64_t *limbs_of(const struct counters *counters, uint32_t histogram)
{
    const struct method *method = counters->method;
    return limbs_in(counters) + (size_t)histogram * counter_count(method->problem) * method->sums.limbs;
}
