#include "support/engine.h"

#include "support/recorded.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LISTED 512

/* Returns 1 if the device has the extension, or with no device, if the loader has it. */
static uint32_t offers(VkPhysicalDevice device, const char *extension)
{
    static VkExtensionProperties list[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    assert_true(device ? VULKAN_OK(vkEnumerateDeviceExtensionProperties, device, NULL, &count, list)
                       : VULKAN_OK(vkEnumerateInstanceExtensionProperties, NULL, &count, list));
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found |= strcmp(list[i].extensionName, extension) == 0;
    return found;
}

static void create_instance(vkhist_vulkan *vulkan, const char *device_name, uint32_t api_version)
{
    const char *extensions[3] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                 VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME};
    const uint32_t portability = offers(VK_NULL_HANDLE, extensions[1]);
    uint32_t enabled = 1 + portability;
    /* A device's portability subset needs this part of Vulkan 1.1. */
    if (api_version == VK_API_VERSION_1_0)
        extensions[enabled++] = VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME;
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo =
            &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = api_version},
        .enabledExtensionCount = enabled,
        .ppEnabledExtensionNames = extensions,
    };
    assert_true(VULKAN_OK(vkCreateInstance, &info, NULL, &vulkan->instance));
    volkLoadInstance(vulkan->instance);
    VkPhysicalDevice devices[MAX_LISTED];
    uint32_t count = MAX_LISTED;
    assert_true(VULKAN_OK(vkEnumeratePhysicalDevices, vulkan->instance, &count, devices));
    while (count-- != 0) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[count], &properties);
        if (strcmp(properties.deviceName, device_name) == 0)
            vulkan->physical_device = devices[count];
    }
}

static void create_device(vkhist_vulkan *vulkan)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(vulkan->physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & (VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT)) == VK_QUEUE_COMPUTE_BIT)
            vulkan->queue_family = i;
    }
    const char *portability = "VK_KHR_portability_subset";
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0,
                                                        vulkan->queue_family, 1, &(float){1}},
        .enabledExtensionCount = offers(vulkan->physical_device, portability),
        .ppEnabledExtensionNames = &portability,
    };
    assert_true(VULKAN_OK(vkCreateDevice, vulkan->physical_device, &info, NULL, &vulkan->device));
    vkGetDeviceQueue(vulkan->device, vulkan->queue_family, 0, &vulkan->queue);
}

struct harness *engine_create(uint32_t api_version)
{
    struct harness *harness = allocate(sizeof *harness);
    /* The owner only finds the loader and the device, and keeps the loader open. */
    *harness = (struct harness){.owner = open_gpu(NULL)};
    expect_ok(vkhist_get_vulkan(harness->owner, &harness->vulkan));
    harness->vulkan.flags = 0;
    volkInitializeCustom(harness->vulkan.get_instance_proc_addr);
    create_instance(&harness->vulkan, facts_of(harness->owner).name, api_version);
    create_device(&harness->vulkan);
    return harness;
}

int engine_setup(void **state)
{
    *state = engine_create(VK_API_VERSION_1_1);
    return harness_attach(*state, NULL) ? 0 : -1;
}

int engine_teardown(void **state)
{
    struct harness *harness = *state;
    const struct harness was = *harness;
    harness->owner = NULL;
    harness_close(harness);
    vkDestroyDevice(was.vulkan.device, NULL);
    vkDestroyInstance(was.vulkan.instance, NULL);
    vkhist_destroy(was.owner);
    free(harness);
    return 0;
}
