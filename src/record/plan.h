/* A problem with everything that was chosen and built for it. */
#ifndef VKHIST_RECORD_PLAN_H
#define VKHIST_RECORD_PLAN_H

#include "device/device.h"
#include "params.h"
#include "policy/policy.h"

/* Owns nothing, so it may be copied. A copy with a smaller shape is a valid plan for that shape. */
struct vkhist_plan {
    const struct device *device;
    struct problem problem;
    struct choice choice;
    struct bin_params bin;
    VkPipeline clear_pipeline;
    VkPipeline count_pipeline;
    VkPipeline drain_pipeline; /* null unless the strategy is partition */
};

vkhist_status vkhist_plan_build(struct device *device, const struct problem *problem, vkhist_plan *plan);

/* Bytes of counts on the device, for so many channels. */
static inline uint64_t counts_size(const struct choice *choice, uint32_t channels)
{
    return (uint64_t)channels * choice->stride * sizeof(uint32_t);
}

#endif
