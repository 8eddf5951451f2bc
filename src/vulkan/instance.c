#include "vulkan/instance.h"

#include "base/heap.h"
#include "vulkan/facts.h"
#include "vulkan/library.h"
#include "vulkan/result.h"

#define MAX_QUEUE_FAMILIES 32

/* The loader's own result can mislead: of a manifest that is not JSON, it says that it ran out of memory. */
static vkhist_status loader_status(VkResult result, const char *function)
{
    if (result == VK_SUCCESS || result == VK_INCOMPLETE)
        return SUCCESS;
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return FAIL(VKHIST_NO_DEVICE, "%s found no driver for Vulkan 1.1", function);
    return FAIL(VKHIST_NO_DEVICE,
                "%s failed with VkResult %d; a driver, a layer or a manifest may be broken, and "
                "VK_LOADER_DEBUG=warn shows which",
                function, (int)result);
}

/* Loaders hide MoltenVK from an instance that does not ask for portability drivers. */
static vkhist_status offers_portability(PFN_vkGetInstanceProcAddr get, bool *offered)
{
    const char *name = "vkEnumerateInstanceExtensionProperties";
    PFN_vkEnumerateInstanceExtensionProperties enumerate =
        (PFN_vkEnumerateInstanceExtensionProperties)get(NULL, name);
    struct extensions extensions = {0};
    if (!enumerate)
        return SUCCESS;
    TRY(loader_status(enumerate(NULL, &extensions.count, NULL), name));
    extensions.list = vkhist_heap_zeroed(extensions.count + 1, sizeof *extensions.list);
    if (!extensions.list)
        return NO_HOST_MEMORY("the list of extensions");
    const vkhist_status status = loader_status(enumerate(NULL, &extensions.count, extensions.list), name);
    *offered = status.code == VKHIST_OK &&
               vkhist_has_extension(&extensions, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    vkhist_heap_free(extensions.list);
    return status;
}

vkhist_status vkhist_instance_create(struct instance *instance)
{
    PFN_vkGetInstanceProcAddr get = NULL;
    TRY(vkhist_library_open(&instance->library, &get));
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)get(NULL, "vkCreateInstance");
    if (!create || !get(NULL, "vkEnumerateInstanceVersion"))
        return FAIL(VKHIST_NO_DEVICE, "the Vulkan loader is older than Vulkan 1.1");
    bool portability = false;
    TRY(offers_portability(get, &portability));

    const char *extension = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "vkhist",
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledExtensionCount = portability ? 1 : 0,
        .ppEnabledExtensionNames = &extension,
    };
    VkInstance handle = VK_NULL_HANDLE;
    TRY(loader_status(create(&info, NULL, &handle), "vkCreateInstance"));
    instance->handle = handle;
    return vkhist_load_instance(&instance->vk, get, handle);
}

void vkhist_instance_destroy(struct instance *instance)
{
    if (instance->library && instance->vk.vkDestroyInstance)
        instance->vk.vkDestroyInstance(instance->handle, NULL);
    vkhist_library_close(instance->library);
    *instance = (struct instance){0};
}

VkQueueFamilyProperties vkhist_queue_family(const struct instance *instance, VkPhysicalDevice device,
                                            uint32_t index)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    instance->vk.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    return index < count ? families[index] : (VkQueueFamilyProperties){0};
}

static bool find_compute_family(const struct instance *instance, struct candidate *candidate)
{
    for (uint32_t i = 0; i < MAX_QUEUE_FAMILIES; i++) {
        if (vkhist_queue_family(instance, candidate->handle, i).queueFlags & VK_QUEUE_COMPUTE_BIT) {
            candidate->queue_family = i;
            return true;
        }
    }
    return false;
}

static vkhist_status keep_usable(const struct instance *instance, const VkPhysicalDevice *handles,
                                 uint32_t total, struct candidate *candidates, uint32_t *count)
{
    for (uint32_t i = 0; i < total; i++) {
        struct candidate *next = &candidates[*count];
        next->handle = handles[i];
        vkhist_status status =
            vkhist_facts_read(&instance->vk, next->handle, &next->facts, &next->portability_subset);
        if (status.code == VKHIST_UNSUPPORTED)
            continue;
        TRY(status);
        if (find_compute_family(instance, next))
            ++*count;
    }
    return SUCCESS;
}

vkhist_status vkhist_instance_candidates(const struct instance *instance, struct candidate **candidates,
                                         uint32_t *count)
{
    *candidates = NULL;
    *count = 0;
    uint32_t total = 0;
    VkResult result = instance->vk.vkEnumeratePhysicalDevices(instance->handle, &total, NULL);
    /* The loader answers so when drivers are installed and none finds its hardware. */
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        return SUCCESS;
    TRY(vkhist_status_of(result, "vkEnumeratePhysicalDevices"));

    VkPhysicalDevice *handles = (VkPhysicalDevice *)vkhist_heap_zeroed(total + 1, sizeof(VkPhysicalDevice));
    *candidates = vkhist_heap_zeroed(total + 1, sizeof **candidates);
    vkhist_status status = handles && *candidates ? CALL(instance->vk, vkEnumeratePhysicalDevices,
                                                         instance->handle, &total, handles)
                                                  : NO_HOST_MEMORY("the list of devices");
    if (status.code == VKHIST_OK)
        status = keep_usable(instance, handles, total, *candidates, count);
    vkhist_heap_free((void *)handles);
    return status;
}
