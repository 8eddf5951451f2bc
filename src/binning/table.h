/* The table that the shaders bin by: a head, then each axis's thresholds and search index, the light LUT,
 * and what quantiles need. */
#pragma once

#include "desc/problem.h"
#include "interface/bin.h"

struct table {
    struct table_head head;
    uint32_t *entries;
    size_t length;
};

/* A BIN_BY_ value. A fixed-point scale needs even bins of integers, over a range that is known. */
uint32_t vkhist_binning_of(const struct problem *problem);

/* The most bytes that the problem's table can take on the device. */
uint64_t vkhist_table_bound(const struct problem *problem);

/* `entries` is zeroed, and has the bound's size. An automatic axis gets only empty entries, which the device
 * fills. */
vkhist_status vkhist_table_build(const struct problem *problem, uint32_t *entries, struct table *table);
