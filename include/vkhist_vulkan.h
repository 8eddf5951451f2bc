/* vkhist on your Vulkan device, recorded into your command buffer.
 *
 * A context is a device, a plan is what to count, and a binding is a plan with its buffers. Make them once
 * and call vkhist_record each frame. If you use volk, include volk.h before this header; the library has
 * function tables of its own and touches none of yours. */
#ifndef VKHIST_VULKAN_H
#define VKHIST_VULKAN_H

#include "vkhist.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The instance must have been created for Vulkan 1.1 or later. No feature or extension is needed. */
typedef struct vkhist_vulkan {
    uint32_t struct_size;
    uint32_t queue_family; /* of `queue` */
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    /* Optional: a compute queue, without which vkhist_count is refused. Only that call submits to it, so do
     * not use the queue from another thread while one runs. */
    VkQueue queue;
} vkhist_vulkan;

#define VKHIST_VULKAN(...) (&(vkhist_vulkan){.struct_size = sizeof(vkhist_vulkan), __VA_ARGS__})

/* Creates a context on your device, which must outlive it. Free it with vkhist_destroy.
 * `options` may be NULL; its `pick` must be 0. */
VKHIST_API vkhist_status vkhist_import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                                       vkhist_context **context);

typedef struct vkhist_plan vkhist_plan;

/* Chooses a strategy for `desc` and builds its pipelines, unless the context has them already. Pipelines do
 * not depend on the range or the edges. A tile, or an image that has none, must have under 2^32 pixels.
 * An automatic range can have up to 2^19 logarithmic bins. A plan owns no device memory. vkhist_get_info
 * gives its strategy, its scratch size and the layout of its results. */
VKHIST_API vkhist_status vkhist_plan_create(vkhist_context *context, const vkhist_desc *desc,
                                            vkhist_plan **plan);

/* Frees a plan; NULL is allowed. Bindings made from it stay valid. */
VKHIST_API void vkhist_plan_destroy(vkhist_plan *plan);

/* The buffers need VK_BUFFER_USAGE_STORAGE_BUFFER_BIT and no other usage. In each, `offset` is where the
 * data begins and `range` is the number of bytes that the buffer has from there (not VK_WHOLE_SIZE).
 * Each may be larger than the device's maxStorageBufferRange; vkhist_get_info says if the results cannot be.
 * The counts and the scratch must overlap no other. */
typedef struct vkhist_buffers {
    uint32_t struct_size;
    uint32_t reserved; /* must be 0 */
    /* At any offset; fastest where offset and pitch are multiples of the sample's size. The range must hold
     * vkhist_info.samples_size bytes. Shaders read whole 32-bit words, so it must also reach the end of the
     * word that has the last byte: round the buffer's size up to a multiple of 4. Unused if the input is
     * empty. */
    VkDescriptorBufferInfo samples;
    /* All the results. At a multiple of 4. The range must hold vkhist_info.device_counts_size bytes. */
    VkDescriptorBufferInfo counts;
    /* Optional: vkhist_info.scratch_size bytes at a multiple of 16. Without it, the binding allocates its
     * own. Its contents matter only while a recording runs, so bindings that run on one queue may share it.
     */
    VkDescriptorBufferInfo scratch;
    /* If the description has them. The rules are those of the samples. */
    VkDescriptorBufferInfo mask, weights;
} vkhist_buffers;

#define VKHIST_BUFFERS(...) (&(vkhist_buffers){.struct_size = sizeof(vkhist_buffers), __VA_ARGS__})

typedef struct vkhist_binding vkhist_binding;

/* Ties a plan to buffers that have their memory bound. The binding owns the descriptor sets; a table of the
 * edges, unless the bins are plain even ones of integers; and the scratch memory if the plan needs some and
 * `buffers` has none. */
VKHIST_API vkhist_status vkhist_binding_create(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                               vkhist_binding **binding);

/* Frees a binding; NULL is allowed. No command buffer that recorded it may still be pending. */
VKHIST_API void vkhist_binding_destroy(vkhist_binding *binding);

/* Records the binding's histogram into `cmd`, outside a render pass, for a queue with compute.
 * Allocates, locks, submits and waits for nothing. Several threads may record at once.
 * `flags` is 0 or VKHIST_ACCUMULATE, which adds to the results in the buffer: those of any binding whose
 * description differs only in its input's size, pitches, region and mask, or all zeros. Counts wrap at 2^32
 * unless they have 64 bits.
 *
 * All its work is in VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT: VK_ACCESS_SHADER_READ_BIT on the inputs, that
 * and VK_ACCESS_SHADER_WRITE_BIT on the counts and the scratch. Your barriers go before and after; the
 * scratch needs none between one recording and the next.
 * It replaces the bound compute pipeline, its descriptor sets and the push constants. */
VKHIST_API vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags);

#ifdef __cplusplus
}
#endif

#endif
