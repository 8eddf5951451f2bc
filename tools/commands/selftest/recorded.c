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

/* A merge refuses an automatic range, so it is told of a fixed one: the counts are copied either way. */
static vkhist_status read_counts(const struct harness_buffer *readback, struct outcome *outcome)
{
    vkhist_info info = outcome->info;
    for (size_t i = 0; i < info.channels; i++)
        info.axes[i] = (vkhist_axis){.bins = info.axes[i].bins, .hi = 1};
    return vkhist_recorded_merge(&outcome->arrays, VKHIST_RECORDED(.info = &info, .results = readback->mapped,
                                                                   .results_size = (size_t)readback->size));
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
    if (status.code == VKHIST_OK && desc->operation == VKHIST_COUNT_ONLY)
        status = read_counts(&objects->readback, outcome);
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
