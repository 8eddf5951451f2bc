/* Auto exposure inside an engine's frame, with two frames in flight and nothing read back.
 * A day breaks over an HDR scene. The strip shows it with the exposure, and below that without.
 * Usage: exposure STRIP.png */
#include "pictures.h"
#include "renderer.h"

#include <stdio.h>

#define FRAMES_A_PICTURE 12
#define FRAMES (1 + (PICTURES - 1) * FRAMES_A_PICTURE)
#define FRAME_SECONDS 0.1F

#define COMPUTE VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
#define READ_AND_WRITE (VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT)

/* Frames on one queue can share the counts, and must share the exposure. */
struct meter {
    vkhist_context *context;
    struct buffer counts;
    vkhist_binding *bindings[FRAMES_IN_FLIGHT];
};

static struct meter create_meter(const struct app *app, const struct renderer *renderer, VkBuffer exposure)
{
    struct meter meter;
    ok(vkhist_import(VKHIST_VULKAN(.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = app->instance,
                                   .physical_device = app->physical_device, .device = app->device),
                     NULL, &meter.context));
    const vkhist_desc *desc =
        VKHIST_DESC(.format = HDR_FORMAT, .width = WIDTH, .height = HEIGHT, .operation = VKHIST_EXPOSURE);
    vkhist_info info = {.struct_size = sizeof info};
    ok(vkhist_get_info(meter.context, desc, &info));
    meter.counts = create_buffer(app, info.device_counts_size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);

    vkhist_plan *plan = NULL;
    ok(vkhist_plan_create(meter.context, desc, &plan));
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        ok(vkhist_binding_create(plan,
                                 VKHIST_BUFFERS(.image = renderer->frames[i].view,
                                                .counts = {meter.counts.handle, 0, info.device_counts_size},
                                                .exposure = {exposure, 0, sizeof(vkhist_exposure)}),
                                 &meter.bindings[i]));
    vkhist_plan_destroy(plan);
    return meter;
}

static void run_frame(const struct app *app, const struct renderer *renderer, const struct meter *meter,
                      uint32_t number)
{
    const struct frame *frame = &renderer->frames[number % FRAMES_IN_FLIGHT];
    vk(vkWaitForFences(app->device, 1, &frame->fence, VK_TRUE, UINT64_MAX));
    vk(vkResetFences(app->device, 1, &frame->fence));
    begin_commands(frame->cmd);
    draw_scene(renderer, frame, (float)number / (FRAMES - 1));

    /* The frame before may still be using the counts and the exposure. */
    barrier(frame->cmd, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, COMPUTE, READ_AND_WRITE);
    ok(vkhist_record_exposure(meter->bindings[number % FRAMES_IN_FLIGHT], frame->cmd,
                              VKHIST_METERING(.flags = number == 0 ? VKHIST_RESET : 0,
                                              .seconds = FRAME_SECONDS, .low = 0.1F, .high = 0.9F)));
    barrier(frame->cmd, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, COMPUTE, VK_ACCESS_SHADER_READ_BIT);

    /* Each frame draws over the one before, until the one that stays in the strip. */
    tone_map(renderer, frame, (number + FRAMES_A_PICTURE - 1) / FRAMES_A_PICTURE);
    if (number + 1 == FRAMES)
        barrier(frame->cmd, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_HOST_READ_BIT);
    submit_commands(app, frame->cmd, frame->fence);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: exposure STRIP.png\n", stderr);
        return 2;
    }
    const struct app app = create_app();
    const struct buffer exposure =
        create_buffer(&app, sizeof(vkhist_exposure), VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const struct renderer renderer = create_renderer(&app, exposure.handle);
    const struct meter meter = create_meter(&app, &renderer, exposure.handle);

    for (uint32_t number = 0; number < FRAMES; number++)
        run_frame(&app, &renderer, &meter, number);
    vk(vkQueueWaitIdle(app.queue));

    void *strip = NULL;
    vk(vkMapMemory(app.device, renderer.strip.memory, 0, VK_WHOLE_SIZE, 0, &strip));
    write_png(argv[1], (struct picture){(size_t)PICTURES * WIDTH, (size_t)2 * HEIGHT, 4, strip});

    for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
        vkhist_binding_destroy(meter.bindings[i]);
    vkhist_destroy(meter.context);
    destroy_buffer(&app, meter.counts);
    destroy_renderer(&app, &renderer);
    destroy_buffer(&app, exposure);
    destroy_app(&app);
    return 0;
}
