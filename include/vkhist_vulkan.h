/* vkhist on your Vulkan device, recorded into your command buffer.
 *
 * A context is a device, a plan is what to count, and a binding is a plan with its buffers and images. Make
 * them once and record the binding each frame, with that frame's image if it changes; docs/engines.md is the
 * guide. If you use volk, include volk.h before this header; the library has function tables of its own and
 * touches none of yours. */
#ifndef VKHIST_VULKAN_H
#define VKHIST_VULKAN_H

#include "vkhist.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The instance must have been created for Vulkan 1.1 or later. No feature or extension is needed, but
 * on MoltenVK the device must have VK_KHR_portability_subset enabled, as for any use. */
typedef struct vkhist_vulkan {
    uint32_t struct_size;
    uint32_t queue_family; /* of `queue` */
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    /* Optional: a compute queue, without which the blocking calls are refused. Only those submit to it, so do
     * not use the queue from another thread while one runs. */
    VkQueue queue;
    VkPipelineCache pipeline_cache; /* optional: every pipeline is built through it */
    /* Optional, and copied. Every Vulkan object is made with these, and contexts, plans and bindings live in
     * their memory. Only memory that is freed within a call comes from malloc. */
    const VkAllocationCallbacks *allocator;
    uint32_t flags; /* any of those below */
} vkhist_vulkan;

/* Flag: the instance has VK_EXT_debug_utils enabled. Pipelines then get names, and recordings a label. */
#define VKHIST_DEBUG_UTILS 0x4000000U
/* Flag: the device has VK_EXT_external_memory_host enabled. If it shares the host's memory, the blocking
 * calls then skip their copy. */
#define VKHIST_HOST_IMPORT 0x8000000U
/* Flag: the device has VK_KHR_shader_float_controls enabled, or it and the instance are for Vulkan 1.2 or
 * later. The shaders then declare how floats round, if the device can: see docs/exactness.md. */
#define VKHIST_FLOAT_CONTROLS 0x10000000U

#define VKHIST_VULKAN(...) VKHIST_STRUCT(vkhist_vulkan, __VA_ARGS__)

/* Creates a context on your device, which must outlive it. Free it with vkhist_destroy.
 * `options` may be NULL; its `pick` must be 0. The blocking calls then run on that device. */
VKHIST_API vkhist_status vkhist_import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                                       vkhist_context **context);

/* Fills `vulkan` with a context's handles, so that you can make buffers and record on a device that
 * vkhist_create found. They live as long as the context.  */
VKHIST_API vkhist_status vkhist_get_vulkan(const vkhist_context *context, vkhist_vulkan *vulkan);

typedef struct vkhist_plan vkhist_plan;

/* Chooses a strategy for `desc` and builds its pipelines, unless the context has them already. Pipelines do
 * not depend on the range or the edges, nor on a VkImage's size or region: after a resize, a new plan
 * compiles nothing. A tile, or an image that has none, must have under 2^32 pixels. An automatic range can
 * have up to 2^19 logarithmic bins. Planes in a buffer, of Y'CbCr or VKHIST_PLANAR, must fit in one buffer
 * range. A plan owns no device memory. vkhist_get_info gives its strategy, its scratch size and the layout of
 * its results. */
VKHIST_API vkhist_status vkhist_plan_create(vkhist_context *context, const vkhist_desc *desc,
                                            vkhist_plan **plan);

/* Frees a plan; NULL is allowed. Bindings made from it stay valid. */
VKHIST_API void vkhist_plan_destroy(vkhist_plan *plan);

/* The buffers need VK_BUFFER_USAGE_STORAGE_BUFFER_BIT and no other usage. In each, `offset` is where the
 * data begins and `range` is the number of bytes that the buffer has from there (not VK_WHOLE_SIZE).
 * Each may be larger than the device's maxStorageBufferRange; vkhist_plan_create says where one cannot be.
 * One that is written must overlap no other. */
typedef struct vkhist_buffers {
    uint32_t struct_size;
    uint32_t flags; /* 0 or VKHIST_LOCAL_STATE */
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

    /* With desc.format, in place of the samples: a view of type 2D, or 2D_ARRAY with VKHIST_ARRAY_VIEW. The
     * image has one sample a pixel and VK_IMAGE_USAGE_SAMPLED_BIT; it needs no other usage and no sampler. Of
     * a depth and stencil image, view the depth; of a video frame, one plane: with desc.ycbcr, the luma. The
     * description must not reach past the view. */
    VkImageView image;
    /* With that and desc.weights, in place of the weights: a metering mask. It is a 2D view of any size,
     * stretched over the whole level, and a pixel takes the red of the nearest texel: the code of an 8- or
     * 16-bit UNORM format for weights of u8 or u16, or the value for f32. */
    VkImageView weights_image;
    /* While a recording runs. Default: VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. */
    VkImageLayout image_layout, weights_layout;

    /* For VKHIST_EXPOSURE: a vkhist_exposure at a multiple of 4. Zero it once, or pass VKHIST_RESET with the
     * first frame. The bindings of all your frames in flight share one. */
    VkDescriptorBufferInfo exposure;
    /* For VKHIST_MATCH: the target's count for each value, as uint32_t at a multiple of 4, under 2^32 in all.
     * The counts of another binding will do. With VKHIST_PER_CHANNEL there are three targets,
     * vkhist_info.stride apart, as the counts of such a correction are. */
    VkDescriptorBufferInfo target;
    /* For a correction; without either, it stops at the tables. Only the region is written.
     * From samples: a buffer laid out as they are, under the same rules; fastest where rows start on a word.
     * From an image: a view of the same type and size, in VK_IMAGE_LAYOUT_GENERAL, with storage usage. It is
     * R8_UNORM for one channel and R8G8B8A8_UNORM for more, or their 16-bit forms for over 8 bits, and gets
     * codes: sRGB stays encoded. Through a window it is R16_SINT, R32_SFLOAT from 32 bits, or else
     * R16_SFLOAT; or their RGBA forms. Layer first_layer goes to its first layer.
     * For a scope, from samples too: a 2D view of R8G8B8A8_UNORM, in that layout and with that usage. */
    VkDescriptorBufferInfo output;
    VkImageView output_image;

    /* Optional: vkhist_info.state_size bytes for the binding's own use, such as the bins' edges, at a
     * multiple of the device's minStorageBufferOffsetAlignment; and where they are mapped.
     * vkhist_binding_create writes them. Flush them then if the memory is not coherent, and leave them alone
     * while the binding lives. With this and the scratch, a binding allocates no device memory. */
    VkDescriptorBufferInfo state;
    void *state_mapping;
    const char *label; /* for VKHIST_DEBUG_UTILS; the first 63 bytes are copied. Default "vkhist". */

    /* With desc.ycbcr: views of Cb or of the pairs, and of Cr. They are of the image's kind and depth, and in
     * image_layout. A correction needs none. */
    VkImageView chroma_images[2];
    /* With desc.mask_format: a 2D view as large as the level, for all the layers. The pixels whose red is 0
     * there are left out. */
    VkImageView mask_image;
    VkImageLayout mask_layout;
    /* For vkhist_record_frame: how many of its recordings may be pending, up to VKHIST_MAX_SLOTS. The
     * description's size and tiles are then the most that a frame may have, and it has no region. Any view
     * here may be left to the frames. */
    uint32_t slots;
    /* For a correction: one image's table, of vkhist_info.table_size bytes at a multiple of 4, such as that
     * at tables_offset in the results of a preview. The binding then only applies it, as
     * vkhist_correction.table says, and needs no counts, mask or target. */
    VkDescriptorBufferInfo table;
} vkhist_buffers;

#define VKHIST_MAX_SLOTS 64

/* Flag: `state` is in device-local memory. An exposure then counts there, and saves a dispatch. */
#define VKHIST_LOCAL_STATE 0x20000000U

#define VKHIST_BUFFERS(...) VKHIST_STRUCT(vkhist_buffers, __VA_ARGS__)

typedef struct vkhist_binding vkhist_binding;

/* Ties a plan to buffers and images that have their memory bound. The binding owns the descriptor sets, and
 * the memory for its state and the scratch if the plan needs some and `buffers` has none. That memory stays
 * with the queue family that first runs the binding, so use a binding on one family. */
VKHIST_API vkhist_status vkhist_binding_create(const vkhist_plan *plan, const vkhist_buffers *buffers,
                                               vkhist_binding **binding);

/* Frees a binding; NULL is allowed. No command buffer that recorded it may still be pending. */
VKHIST_API void vkhist_binding_destroy(vkhist_binding *binding);

/* Records the binding's histogram into `cmd`, outside a render pass, for any queue with compute.
 * Allocates, locks, submits and waits for nothing, and does not change the binding: several threads may
 * record it at once, and several recordings may be pending.
 *
 * `flags` is 0 or VKHIST_ACCUMULATE, which adds to the results in the buffer: those of any binding whose
 * description differs only in its input's size, pitches, region and mask, or all zeros. Counts stop at
 * 2^32 - 1 unless they have 64 bits.
 *
 * All the work is in VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT. Your barriers go before and after, with these
 * VK_ACCESS_SHADER_ bits:
 *   samples, mask, weights           READ
 *   target, table                    READ
 *   output_image                     WRITE            in VK_IMAGE_LAYOUT_GENERAL
 *   the other images                 READ             in the layouts that you gave
 *   counts, exposure, output         READ and WRITE   also between one recording and the next
 *   scratch                          READ and WRITE   no barrier between one recording and the next
 * A recording changes no image's layout or queue family. It replaces the bound compute pipeline, its
 * descriptor sets and the push constants. */
VKHIST_API vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags);

/* In place of vkhist_record, for a binding with a desc.operation: the histogram, and then that. The settings
 * go into the command buffer, so they may differ in every frame. The first two may be NULL. */
VKHIST_API vkhist_status vkhist_record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                                const vkhist_metering *metering);
VKHIST_API vkhist_status vkhist_record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                                  const vkhist_correction *correction);
VKHIST_API vkhist_status vkhist_record_scope(const vkhist_binding *binding, VkCommandBuffer cmd,
                                             const vkhist_scope *scope);

/* One frame of a render graph. What is left 0 is as the binding and its description have it. */
typedef struct vkhist_frame {
    uint32_t struct_size;
    uint32_t flags; /* 0, or VKHIST_ACCUMULATE for a binding with no operation */
    /* Under buffers.slots. Use it again only when the command buffer that had it has run, or will not. */
    uint32_t slot;
    uint32_t width, height; /* of the level, up to the description's */
    /* Up to the description's. The results are numbered by these, at the offsets of vkhist_info; what follows
     * the last in each array has no meaning. With fewer pixels than tiles, some tiles are empty. */
    uint32_t tile_columns, tile_rows;
    /* NULL for the whole. It is clipped to the level, and may be empty. The tiles, the metering pattern and
     * weights_image are all laid over what is left. */
    const VkRect2D *region;
    /* As in vkhist_buffers, with the formats of the description and the layouts of the binding. */
    VkImageView image, chroma_images[2], mask_image, weights_image, output_image;
    const vkhist_metering *metering;     /* for an exposure; or NULL */
    const vkhist_correction *correction; /* for a correction; or NULL */
    const vkhist_transform *transform;   /* in place of desc.transform, if there is that; or NULL */
    const vkhist_scope *scope;           /* for a scope */
} vkhist_frame;

#define VKHIST_FRAME(...) VKHIST_STRUCT(vkhist_frame, __VA_ARGS__)

/* In place of the calls above: records any operation on this frame's views, size and region, with its
 * settings. It writes the slot's descriptor sets, and like those calls it allocates, compiles, locks and
 * waits for nothing. Threads may record at once, each with its own slot. A binding with no slots takes only
 * the flags and the settings. Barriers are as for vkhist_record. */
VKHIST_API vkhist_status vkhist_record_frame(const vkhist_binding *binding, VkCommandBuffer cmd,
                                             const vkhist_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
