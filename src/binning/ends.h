/* Which samples of a type are inside an axis's range, and where the others go. */
#pragma once

#include "desc/axis.h"
#include "interface/bin.h"

struct ends {
    uint64_t first, last;      /* ordinals */
    struct ends_params params; /* its last_bin is the axis's */
};

/* The counters for samples outside start at `outside`. */
struct ends vkhist_axis_ends(const vkhist_axis *axis, struct type type, uint32_t outside);
