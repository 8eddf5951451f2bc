/* What the blocking calls share. */
#pragma once

#include "api/routing.h"

vkhist_status vkhist_check_queue(const vkhist_context *context);

/* Reads `arrays` into `own`, and checks the inputs in it and that the context can run the call. Drops from
 * the problem what only a recording has. */
vkhist_status vkhist_blocking_begin(const vkhist_context *context, struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays,
                                    vkhist_arrays *own);

/* Finds the automatic ranges, and counts into arrays that have been checked. */
vkhist_status vkhist_blocking_count(vkhist_context *context, struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays);
