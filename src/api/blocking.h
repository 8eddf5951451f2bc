/* What the blocking calls share. */
#pragma once

#include "api/context.h"

vkhist_status vkhist_check_queue(const vkhist_context *context);

/* The work of a blocking call on the device goes between these. If the first fails, do not call the second,
 * which returns the status that it is given. */
vkhist_status vkhist_turn_begin(vkhist_context *context);
vkhist_status vkhist_turn_end(vkhist_context *context, vkhist_status status);

/* Reads `arrays` into `own`, and checks the inputs in it and that the context can run the call. Drops from
 * the problem what only a recording has. */
vkhist_status vkhist_blocking_begin(const vkhist_context *context, struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays,
                                    vkhist_arrays *own);

/* The problem has no operation and no automatic range, and the arrays are checked. */
vkhist_status vkhist_blocking_count(vkhist_context *context, const struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays);
