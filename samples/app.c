#include "app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FAMILIES 16
#define MAX_EXTENSIONS 512

void vk(VkResult result)
{
    if (result < VK_SUCCESS) {
        fprintf(stderr, "a Vulkan call failed with VkResult %d\n", (int)result);
        exit(1);
    }
}

void ok(vkhist_status status)
{
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

/* Returns 1 if the device has the extension, or with no device, if the loader has it. */
static uint32_t offers(VkPhysicalDevice device, const char *extension)
{
    static VkExtensionProperties list[MAX_EXTENSIONS];
    uint32_t count = MAX_EXTENSIONS;
    vk(device ? vkEnumerateDeviceExtensionProperties(device, NULL, &count, list)
              : vkEnumerateInstanceExtensionProperties(NULL, &count, list));
    while (count != 0 && strcmp(list[count - 1].extensionName, extension) != 0)
        count--;
    return count != 0;
}

/* The two portability extensions admit MoltenVK. */
struct app create_app(void)
{
    struct app app = {0};
    vk(volkInitialize());
    const VkApplicationInfo about = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_1};
    const char *enumeration = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    const uint32_t enumerates = offers(VK_NULL_HANDLE, enumeration);
    const VkInstanceCreateInfo instance = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = enumerates ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &about,
        .enabledExtensionCount = enumerates,
        .ppEnabledExtensionNames = &enumeration};
    vk(vkCreateInstance(&instance, NULL, &app.instance));
    volkLoadInstance(app.instance);
    uint32_t count = 1;
    vk(vkEnumeratePhysicalDevices(app.instance, &count, &app.physical_device));
    vk(count == 1 ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED);

    VkQueueFamilyProperties families[MAX_FAMILIES];
    count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(app.physical_device, &count, families);
    uint32_t family = 0;
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (family + 1 < count && (families[family].queueFlags & needed) != needed)
        family++;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const char *subset = "VK_KHR_portability_subset";
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .enabledExtensionCount = offers(app.physical_device, subset),
                                       .ppEnabledExtensionNames = &subset};
    vk(vkCreateDevice(app.physical_device, &device, NULL, &app.device));
    vkGetDeviceQueue(app.device, family, 0, &app.queue);

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = family};
    vk(vkCreateCommandPool(app.device, &pool, NULL, &app.pool));
    return app;
}

void destroy_app(const struct app *app)
{
    vkDestroyCommandPool(app->device, app->pool, NULL);
    vkDestroyDevice(app->device, NULL);
    vkDestroyInstance(app->instance, NULL);
}

VkCommandBuffer create_commands(const struct app *app)
{
    const VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = app->pool,
                                              .commandBufferCount = 1};
    VkCommandBuffer cmd = VK_NULL_HANDLE;
    vk(vkAllocateCommandBuffers(app->device, &info, &cmd));
    return cmd;
}

void begin_commands(VkCommandBuffer cmd)
{
    vk(vkBeginCommandBuffer(
        cmd, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
}

void submit_commands(const struct app *app, VkCommandBuffer cmd, VkFence fence)
{
    vk(vkEndCommandBuffer(cmd));
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &cmd};
    vk(vkQueueSubmit(app->queue, 1, &submit, fence));
}

VkDeviceMemory allocate(const struct app *app, VkMemoryRequirements needs, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(app->physical_device, &types);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) || (types.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    vk(vkAllocateMemory(app->device, &info, NULL, &memory));
    return memory;
}

struct buffer create_buffer(const struct app *app, VkDeviceSize size, VkMemoryPropertyFlags flags)
{
    struct buffer buffer;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    vk(vkCreateBuffer(app->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(app->device, buffer.handle, &needs);
    buffer.memory = allocate(app, needs, flags);
    vk(vkBindBufferMemory(app->device, buffer.handle, buffer.memory, 0));
    return buffer;
}

void destroy_buffer(const struct app *app, struct buffer buffer)
{
    vkDestroyBuffer(app->device, buffer.handle, NULL);
    vkFreeMemory(app->device, buffer.memory, NULL);
}

struct image create_image(const struct app *app, VkFormat format, VkExtent2D size, VkImageUsageFlags usage)
{
    struct image image;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size.width, size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage,
    };
    vk(vkCreateImage(app->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(app->device, image.handle, &needs);
    image.memory = allocate(app, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    vk(vkBindImageMemory(app->device, image.handle, image.memory, 0));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image.handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vk(vkCreateImageView(app->device, &view, NULL, &image.view));
    return image;
}

void destroy_image(VkDevice device, struct image image)
{
    vkDestroyImageView(device, image.view, NULL);
    vkDestroyImage(device, image.handle, NULL);
    vkFreeMemory(device, image.memory, NULL);
}

void barrier(VkCommandBuffer cmd, VkPipelineStageFlags from, VkAccessFlags writes, VkPipelineStageFlags to,
             VkAccessFlags reads)
{
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, writes, reads};
    vkCmdPipelineBarrier(cmd, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}
