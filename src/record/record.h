/* Writes commands. vkhist_record itself is declared in the public header. */
#ifndef VKHIST_RECORD_RECORD_H
#define VKHIST_RECORD_RECORD_H

#include "device/device.h"

struct scope {
    VkPipelineStageFlags stage;
    VkAccessFlags access;
};

#define COUNTING                                                                                             \
    ((struct scope){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,                                                    \
                    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT})

void vkhist_record_barrier(const struct device *device, VkCommandBuffer cmd, struct scope before,
                           struct scope after);

#endif
