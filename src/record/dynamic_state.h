/* What is given at record time: the geometry, and an operation's settings. Turns them into a dispatch's push
 * constants and grid, and makes no Vulkan call. */
#ifndef VKHIST_RECORD_DYNAMIC_STATE_H
#define VKHIST_RECORD_DYNAMIC_STATE_H

#include "record/dispatch.h"

struct dynamic_state {
    /* The binding's own geometry, or another with as many pieces, each within the bytes that were bound for
     * it. So a binding of one piece takes any part of its input. */
    const struct geometry *geometry;
    struct metering_params metering;
    struct correction_params correction;
};

void vkhist_set_dynamic_state(const struct problem *problem, const struct choice *choice,
                              const struct dynamic_state *state, struct dispatch *dispatch);

#endif
