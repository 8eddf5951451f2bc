/* Checks the settings that an exposure gets anew each time, and turns them into what the kernels take. */
#pragma once

#include "desc/geometry.h"

/* Also gives the geometry its pattern, and what undoes the pre-exposure. */
vkhist_status vkhist_metering_check(const vkhist_metering *metering, const struct problem *problem,
                                    struct geometry *geometry, struct metering_params *params);

/* The numbers that both the kernel and the CPU work from. They have no places in buffers, and no metering. */
struct exposure_params vkhist_exposure_of(const struct problem *problem);

static inline float unscale_of(float pre_exposure)
{
    return UNSCALE(pre_exposure, bits_of(pre_exposure));
}

static inline bool is_scale(float value)
{
    return bits_of(value) >= MIN_SCALE_BITS && bits_of(value) <= MAX_SCALE_BITS;
}
