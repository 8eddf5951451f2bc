/* An editor's window from one command buffer: a photo, and beside it its histogram, waveform, parade and
 * vectorscope. The app has no shader of its own. Usage: scopes PHOTO.jpg WINDOW.png */
#include "app.h"
#include "pictures.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define TRANSFER VK_PIPELINE_STAGE_TRANSFER_BIT
#define COMPUTE VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
#define COPIED (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)
#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define DESTINATION VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

enum {
    GAP = 8,
    PANELS = 4,
    PANEL_WIDTH = 288,
    PANEL_HEIGHT = 196,
    VIEW_WIDTH = 640, /* where the photo is shown */
    VIEW_HEIGHT = 2 * PANEL_HEIGHT + GAP,
    WINDOW_WIDTH = VIEW_WIDTH + 2 * PANEL_WIDTH + 4 * GAP,
    WINDOW_HEIGHT = VIEW_HEIGHT + 2 * GAP
};

static const vkhist_operation operations[PANELS] = {VKHIST_DRAW_HISTOGRAM, VKHIST_DRAW_WAVEFORM,
                                                    VKHIST_DRAW_PARADE, VKHIST_DRAW_VECTORSCOPE};
static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
static const VkImageSubresourceLayers level = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

struct editor {
    VkExtent2D size; /* of the photo */
    struct image photo, window;
    struct buffer upload, download;
    struct buffer counts[PANELS];
    vkhist_binding *panels[PANELS];
};

static void create_panel(const struct app *app, vkhist_context *context, struct editor *editor, int index)
{
    const vkhist_desc *desc = VKHIST_DESC(.format = FORMAT, .width = editor->size.width,
                                          .height = editor->size.height, .operation = operations[index]);
    vkhist_info info = {0};
    vkhist_plan *plan = NULL;
    ok(vkhist_get_info(context, desc, &info));
    ok(vkhist_plan_create(context, desc, &plan));
    editor->counts[index] = create_buffer(app, info.device_counts_size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    ok(vkhist_binding_create(
        plan,
        VKHIST_BUFFERS(.image = editor->photo.view, .output_image = editor->window.view,
                       .counts = {editor->counts[index].handle, 0, info.device_counts_size}),
        &editor->panels[index]));
    vkhist_plan_destroy(plan);
}

/* The panels share no pixel, but a validation layer cannot tell that, so each has a barrier. */
static void draw_panels(VkCommandBuffer cmd, const struct editor *editor)
{
    for (uint32_t i = 0; i < PANELS; i++) {
        barrier(cmd, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT, COMPUTE, VK_ACCESS_SHADER_WRITE_BIT);
        ok(vkhist_record_scope(editor->panels[i], cmd,
                               VKHIST_SCOPE(.width = PANEL_WIDTH, .height = PANEL_HEIGHT,
                                            .x = VIEW_WIDTH + 2 * GAP + i % 2 * (PANEL_WIDTH + GAP),
                                            .y = GAP + i / 2 * (PANEL_HEIGHT + GAP))));
    }
}

static struct editor create_editor(const struct app *app, vkhist_context *context, struct picture photo)
{
    struct editor editor = {.size = {(uint32_t)photo.width, (uint32_t)photo.height}};
    editor.photo = create_image(app, FORMAT, editor.size, COPIED | VK_IMAGE_USAGE_SAMPLED_BIT);
    editor.window = create_image(app, FORMAT, (VkExtent2D){WINDOW_WIDTH, WINDOW_HEIGHT},
                                 COPIED | VK_IMAGE_USAGE_STORAGE_BIT);
    editor.upload = create_buffer(app, 4 * photo.width * photo.height, MAPPABLE);
    editor.download = create_buffer(app, sizeof(uint32_t[WINDOW_HEIGHT][WINDOW_WIDTH]), MAPPABLE);
    void *mapped = NULL;
    vk(vkMapMemory(app->device, editor.upload.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    unsigned char *rgba = memset(mapped, 255, 4 * photo.width * photo.height);
    for (size_t i = 0; i < photo.width * photo.height; i++)
        memcpy(rgba + 4 * i, photo.pixels + 3 * i, 3);
    for (int i = 0; i < PANELS; i++)
        create_panel(app, context, &editor, i);
    return editor;
}

static void destroy_editor(const struct app *app, const struct editor *editor)
{
    for (int i = 0; i < PANELS; i++) {
        vkhist_binding_destroy(editor->panels[i]);
        destroy_buffer(app, editor->counts[i]);
    }
    destroy_buffer(app, editor->upload);
    destroy_buffer(app, editor->download);
    destroy_image(app->device, editor->photo);
    destroy_image(app->device, editor->window);
}

/* It waits for everything, to keep the sample short. */
static void change_layout(VkCommandBuffer cmd, struct image image, VkImageLayout from, VkImageLayout to)
{
    const VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                         .dstAccessMask =
                                             VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                         .oldLayout = from,
                                         .newLayout = to,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = image.handle,
                                         .subresourceRange = whole};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         NULL, 0, NULL, 1, &change);
}

/* As large as fits in its place. */
static void show_photo(VkCommandBuffer cmd, const struct editor *editor)
{
    const int32_t width = (int32_t)editor->size.width;
    const int32_t height = (int32_t)editor->size.height;
    const bool is_wide = width * VIEW_HEIGHT > height * VIEW_WIDTH;
    const int32_t left = is_wide ? 0 : (VIEW_WIDTH - VIEW_HEIGHT * width / height) / 2;
    const int32_t top = is_wide ? (VIEW_HEIGHT - VIEW_WIDTH * height / width) / 2 : 0;
    const VkImageBlit blit = {
        level,
        {{0, 0, 0}, {width, height, 1}},
        level,
        {{GAP + left, GAP + top, 0}, {GAP + VIEW_WIDTH - left, GAP + VIEW_HEIGHT - top, 1}}};
    change_layout(cmd, editor->photo, VK_IMAGE_LAYOUT_UNDEFINED, DESTINATION);
    change_layout(cmd, editor->window, VK_IMAGE_LAYOUT_UNDEFINED, DESTINATION);
    vkCmdCopyBufferToImage(cmd, editor->upload.handle, editor->photo.handle, DESTINATION, 1,
                           &(VkBufferImageCopy){.imageSubresource = level,
                                                .imageExtent = {editor->size.width, editor->size.height, 1}});
    vkCmdClearColorImage(cmd, editor->window.handle, DESTINATION,
                         &(VkClearColorValue){{0.17F, 0.17F, 0.18F, 1}}, 1, &whole);
    change_layout(cmd, editor->photo, DESTINATION, SOURCE);
    change_layout(cmd, editor->window, DESTINATION, DESTINATION);
    vkCmdBlitImage(cmd, editor->photo.handle, SOURCE, editor->window.handle, DESTINATION, 1, &blit,
                   VK_FILTER_LINEAR);
    change_layout(cmd, editor->photo, SOURCE, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    change_layout(cmd, editor->window, DESTINATION, VK_IMAGE_LAYOUT_GENERAL);
}

/* This stands for presenting it. */
static void read_window(VkCommandBuffer cmd, const struct editor *editor)
{
    change_layout(cmd, editor->window, VK_IMAGE_LAYOUT_GENERAL, SOURCE);
    vkCmdCopyImageToBuffer(
        cmd, editor->window.handle, SOURCE, editor->download.handle, 1,
        &(VkBufferImageCopy){.imageSubresource = level, .imageExtent = {WINDOW_WIDTH, WINDOW_HEIGHT, 1}});
    barrier(cmd, TRANSFER, VK_ACCESS_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: scopes PHOTO.jpg WINDOW.png\n", stderr);
        return 2;
    }
    const struct picture photo = read_jpeg(argv[1]);
    const struct app app = create_app();
    vkhist_context *context = NULL;
    ok(vkhist_import(VKHIST_VULKAN(.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = app.instance,
                                   .physical_device = app.physical_device, .device = app.device),
                     NULL, &context));
    const struct editor editor = create_editor(&app, context, photo);
    free(photo.pixels);

    VkCommandBuffer cmd = create_commands(&app);
    begin_commands(cmd);
    show_photo(cmd, &editor);
    draw_panels(cmd, &editor);
    read_window(cmd, &editor);
    submit_commands(&app, cmd, VK_NULL_HANDLE);
    vk(vkQueueWaitIdle(app.queue));

    void *window = NULL;
    vk(vkMapMemory(app.device, editor.download.memory, 0, VK_WHOLE_SIZE, 0, &window));
    write_png(argv[2], (struct picture){WINDOW_WIDTH, WINDOW_HEIGHT, 4, window});
    destroy_editor(&app, &editor);
    vkhist_destroy(context);
    destroy_app(&app);
    return 0;
}
