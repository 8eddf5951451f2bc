/* A blocking call's plan, with its table and its bindings, kept for the next call like it. */
#pragma once

#include "staging/staging.h"

/* One for each stage, and one for the last chunk, which is shorter. */
#define KEPT_BINDINGS (STAGES + 1)

struct kept_plan {
    struct cached cached;
    vkhist_plan plan;
    bool is_chosen; /* for plan.geometry */
    struct buffer table;
    struct kept_binding {
        vkhist_binding *binding;
        uint64_t pixels; /* of the copies that it reads; 0 if it read the caller's pages */
        uint64_t epoch;  /* of the staging's buffers */
    } bindings[KEPT_BINDINGS];
    double edges[];
};

/* Gives a plan for an input that comes `chunk_pixels` at a time, and fits the staging to it. Unless `*kept`
 * is NULL, give it back once the device is idle, also after a failure. */
vkhist_status vkhist_kept_take(struct staging *staging, const struct problem *problem,
                               const struct geometry *geometry, uint64_t chunk_pixels,
                               struct kept_plan **kept);
void vkhist_kept_give_back(struct staging *staging, struct kept_plan *kept);

/* Makes bindings[slot] one for these inputs, if it is not already. The device is not using it. */
vkhist_status vkhist_kept_bind(const struct staging *staging, struct kept_plan *kept, uint32_t slot,
                               struct resources *resources, bool is_imported);
