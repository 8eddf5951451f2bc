/* Bindings of images and operations, for tests on the harness. */
#pragma once

#include "harness/images.h"
#include "support/recorded.h"

struct bound {
    vkhist_info info;
    struct harness_buffer counts; /* mapped */
    vkhist_binding *binding;
};

/* Mapped, and a whole number of words. `bytes` may be NULL for a pattern. */
struct harness_buffer buffer_with(const struct harness *harness, const void *bytes, size_t size);

struct harness_image image_with(const struct harness *harness, struct harness_image image,
                                const void *texels);

/* Adds the counts to `buffers`. */
struct bound bind_to(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                     vkhist_buffers buffers);
void unbind(const struct harness *harness, struct bound *bound);

/* Records it with vkhist_record, and waits. */
void run_bound(const struct harness *harness, const struct bound *bound, uint32_t flags);

/* An array at one of the offsets of vkhist_info. */
const void *results_at(const struct bound *bound, uint64_t offset);

struct results results_bound(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                             vkhist_buffers buffers);

/* A second context on the harness's device, with Vulkan's least workgroup size and shared memory. */
vkhist_context *import_smallest(const struct harness *harness);
