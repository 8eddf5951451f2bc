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

/* Whether the context has a device, and that has kernels for the problem's types. */
static inline bool has_kernels(const vkhist_context *context, const struct problem *problem)
{
    return context->device && !is_double(problem->weights);
}

/* Work on the staging goes between these. If the first fails, do not call the second, which returns the
 * status that it is given. */
vkhist_status vkhist_turn_begin(vkhist_context *context);
vkhist_status vkhist_turn_end(vkhist_context *context, vkhist_status status);

/* Waits until no thread is readying the device. */
void vkhist_warm_up_join(vkhist_context *context);
