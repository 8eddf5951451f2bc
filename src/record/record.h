/* Replays a binding into a command buffer, and writes barriers. */
#pragma once

#include "record/binding.h"

/* What may differ from one recording of a binding to the next. */
struct dynamic_state {
    uint32_t skipped_steps;          /* a bit for each */
    const struct geometry *geometry; /* NULL for the binding's own; vkhist_place says what others it takes */
    const struct problem *problem;   /* NULL for the binding's own; or that with another transform, and with a
                                        geometry fewer tiles */
    const struct views *views;       /* NULL for the binding's own; others are written to the slot's sets */
    uint32_t slot;
    uint32_t clear_value;
    struct metering_params metering;
    struct correction_params correction;
    struct scope_params scope;
};

struct scope {
    VkPipelineStageFlags stage;
    VkAccessFlags access;
};

#define COUNTING                                                                                             \
    ((struct scope){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,                                                    \
                    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT})

#define COPYING                                                                                              \
    ((struct scope){VK_PIPELINE_STAGE_TRANSFER_BIT,                                                          \
                    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT})
#define HOST_READING ((struct scope){VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT})

void vkhist_record_barrier(const struct device *device, VkCommandBuffer cmd, struct scope before,
                           struct scope after);

void vkhist_record_steps(const vkhist_binding *binding, VkCommandBuffer cmd, struct dynamic_state state);
