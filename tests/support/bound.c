#include "support/bound.h"

#include <string.h>

struct harness_buffer buffer_with(const struct harness *harness, const void *bytes, size_t size)
{
    struct harness_buffer buffer;
    assert_true(harness_buffer_create(harness, &buffer, size / 4 * 4 + 4, true));
    memset(buffer.mapped, 0x5a, (size_t)buffer.size);
    if (bytes)
        memcpy(buffer.mapped, bytes, size);
    return buffer;
}

struct harness_image image_with(const struct harness *harness, struct harness_image image, const void *texels)
{
    assert_true(harness_image_create(harness, &image, texels));
    return image;
}

/* So that a kernel which forgets where the results start is caught. */
#define COUNTS_OFFSET 24

struct bound bind_to(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                     vkhist_buffers buffers)
{
    struct bound bound = {.info = info_of(context, desc)};
    bound.counts = buffer_with(harness, NULL, COUNTS_OFFSET + (size_t)bound.info.device_counts_size);
    buffers.counts =
        (VkDescriptorBufferInfo){bound.counts.handle, COUNTS_OFFSET, bound.info.device_counts_size};
    expect_ok(plan_and_bind(context, desc, &buffers, &bound.binding));
    return bound;
}

void unbind(const struct harness *harness, struct bound *bound)
{
    const unsigned char *bytes = bound->counts.mapped;
    assert_int_equal(bytes[COUNTS_OFFSET - 1], 0x5a);
    assert_int_equal(bytes[COUNTS_OFFSET + bound->info.device_counts_size], 0x5a);
    vkhist_binding_destroy(bound->binding);
    harness_buffer_destroy(harness, &bound->counts);
}

void run_bound(const struct harness *harness, const struct bound *bound, uint32_t flags)
{
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record(bound->binding, harness->cmd, flags));
    assert_true(harness_run(harness));
}

const void *results_at(const struct bound *bound, uint64_t offset)
{
    return (const char *)bound->counts.mapped + COUNTS_OFFSET + offset;
}

struct results results_bound(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                             vkhist_buffers buffers)
{
    struct results got = new_results(context, desc, (struct inputs){0});
    struct bound bound = bind_to(harness, context, desc, buffers);
    run_bound(harness, &bound, 0);
    read_recorded(results_at(&bound, 0), desc, &got);
    unbind(harness, &bound);
    return got;
}

vkhist_context *import_smallest(const struct harness *harness)
{
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&harness->vulkan,
                            VKHIST_OPTIONS(.max_workgroup_size = 128, .max_shared_size = 16384), &context));
    return context;
}
