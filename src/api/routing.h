/* Runs a checked blocking call where it belongs: on the device, or on the CPU. */
#pragma once

#include "api/context.h"
#include "desc/settings.h"

/* A correction; or else a count, with no operation and no automatic range. */
struct call {
    const struct problem *problem;
    const struct geometry *geometry;
    const vkhist_arrays *arrays;
    const struct correction *correction;
};

/* Sets `*ran` if it succeeds, unless that is NULL. */
vkhist_status vkhist_route(vkhist_context *context, const struct call *call, vkhist_strategy *ran);
