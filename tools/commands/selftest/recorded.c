/* Runs a check as an engine would: from device memory, in a command buffer of its own. */
#include "commands/selftest/outcome.h"
#include "harness/images.h"

#include <string.h>

struct objects {
    struct harness_buffer samples, counts, readback, exposure;
    struct harness_image image, output;
    vkhist_binding *binding;
};

static bool create_objects(const struct harness *harness, const vkhist_desc *desc,
                           const struct outcome *outcome, struct objects *objects)
{
    const void *samples = outcome->arrays.samples;
    const size_t size = outcome->arrays.samples_size;
    if (!harness_buffer_create(harness, &objects->counts, outcome->info.device_counts_size, false) ||
        !harness_buffer_create(harness, &objects->readback, outcome->info.device_counts_size, true))
        return false;
    if (desc->operation == VKHIST_EXPOSURE) {
        if (!harness_buffer_create(harness, &objects->exposure, sizeof(vkhist_exposure), true))
            return false;
        memset(objects->exposure.mapped, 0, sizeof(vkhist_exposure));
    }
    if (!desc->format)
        return harness_buffer_upload(harness, &objects->samples, samples, size);
    objects->image = (struct harness_image){.format = (VkFormat)desc->format,
                                            .width = (uint32_t)desc->width,
                                            .height = (uint32_t)desc->height,
                                            .texel_size = (uint32_t)(size / desc->width / desc->height)};
    objects->output = objects->image;
    objects->output.is_output = true;
    return harness_image_create(harness, &objects->image, samples) &&
           (!outcome->pixels || harness_image_create(harness, &objects->output, outcome->pixels));
}

static void read_counts(const vkhist_desc *desc, const char *from, struct outcome *outcome)
{
    const vkhist_info *info = &outcome->info;
    for (size_t h = 0; h < outcome->arrays.outside_size / sizeof(vkhist_outside); h++) {
        vkhist_outside *outside = &outcome->arrays.outside[h];
        for (size_t counter = 0; counter <= info->nan; counter++) {
            const size_t at = h * info->stride + counter;
            *(counter == info->below   ? &outside->below
              : counter == info->above ? &outside->above
              : counter == info->nan   ? &outside->nan
                                       : &outcome->arrays.counts[h * info->bins + counter]) =
                desc->flags & VKHIST_COUNTS_64 ? ((const uint64_t *)from)[at] : ((const uint32_t *)from)[at];
        }
    }
}

/* The harness has already reported which call failed. */
#define HARNESS_FAILED ((vkhist_status){VKHIST_VULKAN_ERROR, "a Vulkan call of the self-test's own failed"})

static vkhist_status run(const struct harness *harness, const vkhist_desc *desc, struct objects *objects,
                         struct outcome *outcome)
{
    if (!create_objects(harness, desc, outcome, objects) || !harness_begin(harness))
        return HARNESS_FAILED;
    vkhist_status status = plan_and_bind(
        harness->context, desc,
        VKHIST_BUFFERS(.samples = harness_whole(&objects->samples), .counts = harness_whole(&objects->counts),
                       .exposure = harness_whole(&objects->exposure), .image = objects->image.view,
                       .output_image = objects->output.view),
        &objects->binding);
    if (status.code != VKHIST_OK)
        return status;
    status = desc->operation == VKHIST_COUNT_ONLY ? vkhist_record(objects->binding, harness->cmd, 0)
             : outcome->pixels ? vkhist_record_correction(objects->binding, harness->cmd, NULL)
                               : vkhist_record_exposure(objects->binding, harness->cmd, NULL);
    harness_barrier(harness);
    harness_copy(harness, &objects->counts, &objects->readback, objects->counts.size);
    if (!harness_run(harness) ||
        (outcome->pixels && !harness_image_read(harness, &objects->output, outcome->pixels)))
        return HARNESS_FAILED;
    read_counts(desc, objects->readback.mapped, outcome);
    if (objects->exposure.mapped)
        memcpy(&outcome->exposure, objects->exposure.mapped, sizeof outcome->exposure);
    return status;
}

vkhist_status run_recorded(const struct harness *harness, vkhist_desc desc, VkFormat format,
                           struct outcome *outcome)
{
    if (format != VK_FORMAT_UNDEFINED) {
        desc.format = format;
        desc.type = 0;
        desc.channels = 0;
    }
    struct objects objects = {0};
    vkhist_status status = vkhist_get_info(harness->context, &desc, &outcome->info);
    if (status.code == VKHIST_OK)
        status = run(harness, &desc, &objects, outcome);
    vkhist_binding_destroy(objects.binding);
    harness_image_destroy(harness, &objects.image);
    harness_image_destroy(harness, &objects.output);
    struct harness_buffer *const buffers[] = {&objects.samples, &objects.counts, &objects.readback,
                                              &objects.exposure};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        harness_buffer_destroy(harness, buffers[i]);
    return status;
}
