/* Checks the settings that a correction gets anew each time, and turns them into what the kernels take. */
#pragma once

#include "desc/geometry.h"
#include "interface/post.h"

/* The checked arguments of vkhist_correct. */
struct correction {
    const vkhist_arrays *inputs;
    struct correction_params params;
    const uint64_t *target; /* a count for each bin */
    unsigned char *output;
};

vkhist_status vkhist_correction_check(const vkhist_correction *correction, const struct problem *problem,
                                      const struct geometry *geometry, struct correction_params *params);

/* The numbers that both a kernel and the CPU work from. They have no places in buffers. */
struct apply_params vkhist_apply_of(const struct problem *problem, const struct geometry *geometry);
