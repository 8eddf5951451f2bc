/* A compute shader of the benchmark's own, with two descriptors and a word of push constants. */
#pragma once

#include "harness/harness.h"

/* Enough for 2 GiB of samples and 2 GiB of weights, in pieces of Vulkan's smallest buffer range. */
#define KERNEL_MAX_SETS 32

/* Set the fields up to `set_layout`. Binding 0 is the input, and binding 1 a buffer. */
struct harness_kernel {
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
bool harness_kernel_create(const struct harness *harness, struct harness_kernel *kernel);
void harness_kernel_destroy(const struct harness *harness, struct harness_kernel *kernel);

/* Adds a set. Its input is `image` or `buffer`, by the kernel's type. */
bool harness_kernel_bind(const struct harness *harness, struct harness_kernel *kernel, VkImageView image,
                         VkDescriptorBufferInfo buffer, const struct harness_buffer *output);

void harness_dispatch(const struct harness *harness, const struct harness_kernel *kernel, uint32_t set,
                      uint32_t pushed, uint32_t across, uint32_t down);
