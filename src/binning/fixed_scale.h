/* Turns even bins into a fixed-point scale: a slope and an offset that the shaders multiply and add by. */
#pragma once

#include "desc/axis.h"
#include "interface/bin.h"

/* The result gives the exact counter of every sample of an integer type. The counters for samples outside
 * start at `outside`. */
struct bin_params vkhist_fixed_scale(const vkhist_axis *axis, struct type type, uint32_t outside);
