/* What the blocking calls share. */
#ifndef VKHIST_API_BLOCKING_H
#define VKHIST_API_BLOCKING_H

#include "api/context.h"

/* Reads `arrays` into `own`, and checks the inputs in it and that the context can run the call. Drops from
 * the problem what only a recording has. */
vkhist_status vkhist_blocking_begin(const vkhist_context *context, struct problem *problem,
                                    const vkhist_arrays *arrays, vkhist_arrays *own);

/* The problem has no operation and no automatic range, and the arrays are checked. */
vkhist_status vkhist_blocking_count(vkhist_context *context, const struct problem *problem,
                                    const vkhist_arrays *arrays);

#endif
