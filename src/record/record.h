/* Replays a binding into a command buffer, and writes barriers. */
#ifndef VKHIST_RECORD_RECORD_H
#define VKHIST_RECORD_RECORD_H

#include "record/binding.h"
#include "record/dynamic_state.h"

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

/* Leaves out the steps whose bits are set in `skipped`.  */
void vkhist_record_steps(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t skipped,
                         const struct dynamic_state *state);

#endif
