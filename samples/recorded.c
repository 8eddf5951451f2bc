/* A histogram recorded into the app's own command buffer, on the app's own device.
 * The app fills a frame with two colours on the GPU, has it counted, and prints the bins that are not empty.
 */
#include "app.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    PITCH = WIDTH * 4,
    SKY_ROWS = 400
};

static void run_frame(const struct app *app, VkBuffer frame, const vkhist_binding *binding)
{
    const VkDeviceSize sky = (VkDeviceSize)SKY_ROWS * PITCH;
    VkCommandBuffer cmd = create_commands(app);
    begin_commands(cmd);
    vkCmdFillBuffer(cmd, frame, 0, sky, 0xffebce87);
    vkCmdFillBuffer(cmd, frame, sky, VK_WHOLE_SIZE, 0xff228b22);

    barrier(cmd, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    ok(vkhist_record(binding, cmd, 0));
    barrier(cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
            VK_ACCESS_HOST_READ_BIT);

    submit_commands(app, cmd, VK_NULL_HANDLE);
    vk(vkQueueWaitIdle(app->queue));
}

static void print_counts(const uint32_t *counts, const vkhist_info *info)
{
    for (uint32_t channel = 0; channel < info->channels; channel++) {
        for (uint32_t bin = 0; bin < info->bins; bin++) {
            uint32_t count = counts[channel * info->stride + bin];
            if (count != 0)
                printf("%c = %" PRIu32 ": %" PRIu32 " pixels\n", "RGBA"[channel], bin, count);
        }
    }
}

int main(void)
{
    struct app app = create_app();

    vkhist_context *context = NULL;
    ok(vkhist_import(VKHIST_VULKAN(.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = app.instance,
                                   .physical_device = app.physical_device, .device = app.device),
                     NULL, &context));
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U8, .channels = 4, .width = WIDTH, .height = HEIGHT, .pitch = PITCH);
    vkhist_info info = {.struct_size = sizeof info};
    ok(vkhist_get_info(context, desc, &info));

    /* The counts are host-visible only so that we can print them. Atomics are faster in device-local memory.
     */
    struct buffer frame = create_buffer(&app, info.samples_size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    struct buffer counts = create_buffer(&app, info.device_counts_size, MAPPABLE);

    vkhist_plan *plan = NULL;
    vkhist_binding *binding = NULL;
    ok(vkhist_plan_create(context, desc, &plan));
    ok(vkhist_binding_create(plan,
                             VKHIST_BUFFERS(.samples = {frame.handle, 0, info.samples_size},
                                            .counts = {counts.handle, 0, info.device_counts_size}),
                             &binding));
    run_frame(&app, frame.handle, binding);

    void *mapped = NULL;
    vk(vkMapMemory(app.device, counts.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    print_counts(mapped, &info);

    vkhist_binding_destroy(binding);
    vkhist_plan_destroy(plan);
    vkhist_destroy(context);
    destroy_buffer(&app, counts);
    destroy_buffer(&app, frame);
    destroy_app(&app);
    return 0;
}
