/* A compute shader of the benchmark's own, with two descriptors and a word of push constants. */
#ifndef TOOLS_HARNESS_KERNEL_H
#define TOOLS_HARNESS_KERNEL_H

#include "harness/harness.h"

/* 2 GiB of samples and as much of weights, at the smallest buffer range that Vulkan allows. */
#define KERNEL_MAX_SETS 32

/* Set the fields up to `set_layout`. Binding 0 is the input, and binding 1 a buffer. */
struct rig_kernel {
    const uint32_t *code;
    size_t code_size;
    VkDescriptorType input_type;
    uint32_t constants[3];
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorPool pool;
    VkDescriptorSet sets[KERNEL_MAX_SETS];
    uint32_t set_count;
};

/* Each reports its own failure. Destroy the kernel whether or not it was created. */
bool rig_kernel_create(const struct rig *rig, struct rig_kernel *kernel);
void rig_kernel_destroy(const struct rig *rig, struct rig_kernel *kernel);

/* Adds a set. Its input is `image` or `buffer`, by the kernel's type. */
bool rig_kernel_bind(const struct rig *rig, struct rig_kernel *kernel, VkImageView image,
                     VkDescriptorBufferInfo buffer, const struct rig_buffer *output);

void rig_dispatch(const struct rig *rig, const struct rig_kernel *kernel, uint32_t set, uint32_t pushed,
                  uint32_t across, uint32_t down);

#endif
