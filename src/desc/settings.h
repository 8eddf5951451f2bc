/* Checks the settings that an operation gets anew each time, and turns them into what the kernels take. */
#pragma once

#include "desc/geometry.h"
#include "interface/post.h"

/* The checked arguments of vkhist_correct. */
struct correction {
    const vkhist_arrays *inputs;
    struct correction_params params;
    const uint64_t *target;
    unsigned char *output;
};

vkhist_status vkhist_metering_check(const vkhist_metering *metering, struct metering_params *params);
vkhist_status vkhist_correction_check(const vkhist_correction *correction, const struct problem *problem,
                                      const struct geometry *geometry, struct correction_params *params);

/* The numbers that both a kernel and the CPU work from. They have no places in buffers, and no metering. */
struct exposure_params vkhist_exposure_of(const struct problem *problem);
struct apply_params vkhist_apply_of(const struct problem *problem, const struct geometry *geometry);
