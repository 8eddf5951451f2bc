/* Auto exposure inside an engine's frame: two frames in flight, a new image of another size in each, a scene
 * that is stored pre-exposed, and nothing read back. A day breaks over an HDR scene. The strip shows it with
 * the exposure, then without, and then its histogram. Usage: exposure STRIP.png */
#include "pictures.h"
#include "renderer.h"

#include <stdio.h>

#define FRAMES_A_PICTURE 12
#define FRAMES (1 + (PICTURES - 1) * FRAMES_A_PICTURE)
#define FRAME_SECONDS 0.1F

#define READ_AND_WRITE (VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT)

/* Dawn stays a little darker than noon. */
static const vkhist_curve_point curve[] = {{-8, -0.7F}, {0, 0}};

struct meter {
    vkhist_context *context;
    vkhist_info info;
    struct buffer exposure, results;
    vkhist_binding *binding;
};

/* Once, for the largest size. */
static struct meter create_meter(const struct app *app)
{
    struct meter meter = {0};
    ok(vkhist_import(VKHIST_VULKAN(.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = app->instance,
                                   .physical_device = app->physical_device, .device = app->device),
                     NULL, &meter.context));
    const vkhist_desc *desc =
        VKHIST_DESC(.format = HDR_FORMAT, .width = WIDTH, .height = HEIGHT, .operation = VKHIST_EXPOSURE);
    ok(vkhist_get_info(meter.context, desc, &meter.info));
    meter.exposure = create_buffer(app, sizeof(vkhist_exposure), VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    meter.results = create_buffer(app, meter.info.device_counts_size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);

    vkhist_plan *plan = NULL;
    ok(vkhist_plan_create(meter.context, desc, &plan));
    ok(vkhist_binding_create(
        plan,
        VKHIST_BUFFERS(.slots = FRAMES_IN_FLIGHT,
                       .counts = {meter.results.handle, 0, meter.info.device_counts_size},
                       .exposure = {meter.exposure.handle, 0, sizeof(vkhist_exposure)}),
        &meter.binding));
    vkhist_plan_destroy(plan);
    return meter;
}

static void destroy_meter(const struct app *app, const struct meter *meter)
{
    vkhist_binding_destroy(meter->binding);
    vkhist_destroy(meter->context);
    destroy_buffer(app, meter->exposure);
    destroy_buffer(app, meter->results);
}

/* As with dynamic resolution: from 60% to 100% of the largest. */
static VkExtent2D size_of_frame(uint32_t number)
{
    const uint32_t percent = 100 - number * 7 % 41;
    return (VkExtent2D){WIDTH * percent / 100, HEIGHT * percent / 100};
}

static void run_frame(const struct app *app, struct renderer *renderer, const struct meter *meter,
                      uint32_t number)
{
    const uint32_t slot = number % FRAMES_IN_FLIGHT;
    struct frame *frame = &renderer->frames[slot];
    const struct push push = {.day = (float)number / (FRAMES - 1),
                              .gain_offset = (uint32_t)meter->info.gain_offset};
    begin_frame(app, renderer, frame, size_of_frame(number));
    if (number == 0) {
        vkCmdFillBuffer(frame->cmd, meter->exposure.handle, 0, VK_WHOLE_SIZE, 0);
        barrier(frame->cmd, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, FRAGMENT | COMPUTE,
                READ_AND_WRITE);
    }
    draw_scene(renderer, frame, push);

    /* The scene has read the exposure, and the frame before has written and read both buffers. */
    barrier(frame->cmd, FRAGMENT | COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, COMPUTE, READ_AND_WRITE);
    const vkhist_metering *metering =
        VKHIST_METERING(.seconds = FRAME_SECONDS, .low = 0.1F, .high = 0.9F,
                        .pre_exposure = VKHIST_LAST_SCALE, .pattern = VKHIST_CENTRE_WEIGHTED,
                        .transition = 1.5F, .darken_speed = 6, .curve = curve, .curve_points = 2);
    ok(vkhist_record_frame(meter->binding, frame->cmd,
                           VKHIST_FRAME(.slot = slot, .image = frame->scene.image.view,
                                        .width = frame->scene.size.width, .height = frame->scene.size.height,
                                        .metering = metering)));
    barrier(frame->cmd, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, FRAGMENT, VK_ACCESS_SHADER_READ_BIT);

    tone_map(renderer, frame, push);
    if (number % FRAMES_A_PICTURE == 0)
        keep_picture(renderer, frame, number / FRAMES_A_PICTURE);
    submit_commands(app, frame->cmd, frame->fence);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: exposure STRIP.png\n", stderr);
        return 2;
    }
    const struct app app = create_app();
    const struct meter meter = create_meter(&app);
    struct renderer renderer = create_renderer(&app, meter.exposure.handle, meter.results.handle);

    for (uint32_t number = 0; number < FRAMES; number++)
        run_frame(&app, &renderer, &meter, number);
    vk(vkQueueWaitIdle(app.queue));

    void *strip = NULL;
    vk(vkMapMemory(app.device, renderer.strip.memory, 0, VK_WHOLE_SIZE, 0, &strip));
    write_png(argv[1], (struct picture){(size_t)PICTURES * WIDTH, SCREEN_HEIGHT, 4, strip});

    destroy_renderer(&app, &renderer);
    destroy_meter(&app, &meter);
    destroy_app(&app);
    return 0;
}
