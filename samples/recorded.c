/* A histogram recorded into the app's own command buffer, on the app's own device.
 * The app fills a frame with two colours on the GPU, has it counted, and prints the bins that are not empty.
 */
#include <volk.h>

#include <vkhist_vulkan.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    PITCH = WIDTH * 4,
    SKY_ROWS = 400,
    MAX_FAMILIES = 16
};

struct app {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer cmd;
};

struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
};

static void vk(VkResult result)
{
    if (result < VK_SUCCESS) {
        fprintf(stderr, "a Vulkan call failed with VkResult %d\n", (int)result);
        exit(1);
    }
}

static void ok(vkhist_status status)
{
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

/* ---- What any Vulkan app has already ---- */

static struct app create_app(void)
{
    struct app app = {0};
    vk(volkInitialize());
    const VkApplicationInfo about = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &about};
    vk(vkCreateInstance(&instance, NULL, &app.instance));
    volkLoadInstance(app.instance);
    uint32_t count = 1;
    vk(vkEnumeratePhysicalDevices(app.instance, &count, &app.physical_device));
    vk(count == 1 ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED);

    VkQueueFamilyProperties families[MAX_FAMILIES];
    count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(app.physical_device, &count, families);
    uint32_t family = 0;
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        family++;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    vk(vkCreateDevice(app.physical_device, &device, NULL, &app.device));
    vkGetDeviceQueue(app.device, family, 0, &app.queue);

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    vk(vkCreateCommandPool(app.device, &pool, NULL, &app.pool));
    const VkCommandBufferAllocateInfo cmd = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = app.pool,
                                             .commandBufferCount = 1};
    vk(vkAllocateCommandBuffers(app.device, &cmd, &app.cmd));
    return app;
}

static struct buffer create_buffer(const struct app *app, VkDeviceSize size, VkMemoryPropertyFlags flags)
{
    struct buffer buffer;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    vk(vkCreateBuffer(app->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetBufferMemoryRequirements(app->device, buffer.handle, &needs);
    vkGetPhysicalDeviceMemoryProperties(app->physical_device, &memory);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    vk(vkAllocateMemory(app->device, &allocation, NULL, &buffer.memory));
    vk(vkBindBufferMemory(app->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

static void destroy_buffer(const struct app *app, struct buffer buffer)
{
    vkDestroyBuffer(app->device, buffer.handle, NULL);
    vkFreeMemory(app->device, buffer.memory, NULL);
}

static void barrier(VkCommandBuffer cmd, VkPipelineStageFlags from, VkAccessFlags writes,
                    VkPipelineStageFlags to, VkAccessFlags reads)
{
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, writes, reads};
    vkCmdPipelineBarrier(cmd, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}

/* ---- What vkhist adds ---- */

static void run_frame(const struct app *app, VkBuffer frame, const vkhist_binding *binding)
{
    const VkDeviceSize sky = (VkDeviceSize)SKY_ROWS * PITCH;
    vk(vkBeginCommandBuffer(
        app->cmd, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    vkCmdFillBuffer(app->cmd, frame, 0, sky, 0xffebce87);
    vkCmdFillBuffer(app->cmd, frame, sky, VK_WHOLE_SIZE, 0xff228b22);

    barrier(app->cmd, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    ok(vkhist_record(binding, app->cmd, 0));
    barrier(app->cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
            VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);

    vk(vkEndCommandBuffer(app->cmd));
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &app->cmd};
    vk(vkQueueSubmit(app->queue, 1, &submit, VK_NULL_HANDLE));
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
    struct buffer counts =
        create_buffer(&app, info.device_counts_size,
                      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);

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
    vkDestroyCommandPool(app.device, app.pool, NULL);
    vkDestroyDevice(app.device, NULL);
    vkDestroyInstance(app.instance, NULL);
    return 0;
}
