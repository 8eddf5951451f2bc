/* What any Vulkan app has already: an instance, a device, buffers and images. A failure ends the program. */
#ifndef SAMPLES_APP_H
#define SAMPLES_APP_H

#include <volk.h>

#include <vkhist_vulkan.h>

#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

struct app {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
};

struct buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
};

struct image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
};

void vk(VkResult result);
void ok(vkhist_status status);

struct app create_app(void);
void destroy_app(const struct app *app);

VkCommandBuffer create_commands(const struct app *app);
void begin_commands(VkCommandBuffer cmd);
void submit_commands(const struct app *app, VkCommandBuffer cmd, VkFence fence);

VkDeviceMemory allocate(const struct app *app, VkMemoryRequirements needs, VkMemoryPropertyFlags flags);
struct buffer create_buffer(const struct app *app, VkDeviceSize size, VkMemoryPropertyFlags flags);
void destroy_buffer(const struct app *app, struct buffer buffer);

struct image create_image(const struct app *app, VkFormat format, VkExtent2D size, VkImageUsageFlags usage);
void destroy_image(VkDevice device, struct image image);

void barrier(VkCommandBuffer cmd, VkPipelineStageFlags from, VkAccessFlags writes, VkPipelineStageFlags to,
             VkAccessFlags reads);

#endif
