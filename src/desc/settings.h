/* Checks the settings that a correction gets anew each time, and turns them into what the kernels take. */
#pragma once

#include "desc/geometry.h"
#include "interface/post.h"

/* The checked arguments of vkhist_correct and vkhist_measure. */
struct correction {
    const vkhist_arrays *inputs;
    struct correction_params params;
    const uint64_t *target;     /* a count for each bin of each of a cell's LUTs */
    const unsigned char *table; /* to apply, in place of counting; or NULL */
    unsigned char *output;      /* for the pixels, or with `measures` for the tables */
    bool measures;
};

vkhist_status vkhist_correction_check(const vkhist_correction *correction, const struct problem *problem,
                                      const struct geometry *geometry, struct correction_params *params);

/* The numbers that both a kernel and the CPU work from. They have no places in buffers. */
struct apply_params vkhist_apply_of(const struct problem *problem, const struct geometry *geometry);
