/* A problem with everything that was chosen and built for it. */
#pragma once

#include "binning/table.h"
#include "policy/policy.h"
#include "vulkan/buffer.h"

/* The problem's edges and fractions point at memory that may be gone; the table has them. */
struct vkhist_plan {
    const struct device *device;
    struct problem problem;
    struct geometry geometry;
    struct choice choice;
    struct table table;
    VkPipeline pipelines[STEPS];
};

/* Release the plan whether or not this succeeds. */
vkhist_status vkhist_plan_build(struct device *device, const struct tuning *tuning,
                                const struct problem *problem, const struct geometry *geometry,
                                vkhist_plan *plan);
void vkhist_plan_release(vkhist_plan *plan);

/* Makes the choice and finds the pipelines anew, for another geometry. The table stays. */
vkhist_status vkhist_plan_choose(struct device *device, const struct tuning *tuning,
                                 const struct geometry *geometry, vkhist_plan *plan);

void vkhist_plan_write_state(const vkhist_plan *plan, void *to);

/* Writes the state into `buffer`, if there is any. */
vkhist_status vkhist_plan_upload(const vkhist_plan *plan, struct buffer *buffer);
