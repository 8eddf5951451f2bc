/* The layer's place in the loader's chain. */
#include "support/simulator/layer.h"

#include "idle_spirv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#define MAX_EXTENSIONS 64

struct below below;
const struct simulated_device *simulated;

/* The instance's and the device's links begin alike. */
static void *find_link(const void *chain, VkStructureType type)
{
    const VkLayerInstanceCreateInfo *link = chain;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO)
        link = link->pNext;
    return (void *)link;
}

static VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                           const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    simulated = find_simulated_device(getenv("VKHIST_TEST_LIKE"));
    if (!simulated) {
        fputs("VKHIST_TEST_LIKE names no device of tests/support/simulator/devices.c\n", stderr);
        abort();
    }
    /* As the loader treats MoltenVK. */
    if (simulated->is_portability_subset && !(info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR))
        return VK_ERROR_INCOMPATIBLE_DRIVER;
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    const PFN_vkGetInstanceProcAddr get = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = ((PFN_vkCreateInstance)get(NULL, "vkCreateInstance"))(info, allocator, instance);
    if (result != VK_SUCCESS)
        return result;
    below.GetInstanceProcAddr = get;
#define LOAD(name) below.name = (PFN_vk##name)get(*instance, "vk" #name);
    PROPERTY_FUNCTIONS(LOAD)
    return VK_SUCCESS;
}

/* A device without some extension leaves another's function in place. */
#define LOAD_FROM_DEVICE(name)                                                                               \
    if (below.GetDeviceProcAddr(*device, "vk" #name))                                                        \
        below.name = (PFN_vk##name)below.GetDeviceProcAddr(*device, "vk" #name);

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(NULL, "vkCreateDevice");
    below.GetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkPhysicalDeviceMemoryProperties memory;
    below.GetPhysicalDeviceMemoryProperties(physical, &memory);
    below.has_one_memory_type = memory.memoryTypeCount == 1;

    const char *extensions[MAX_EXTENSIONS];
    VkDeviceCreateInfo real = *info;
    real.ppEnabledExtensionNames = extensions;
    real.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount && i < MAX_EXTENSIONS; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], PORTABILITY_SUBSET) != 0)
            extensions[real.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
    }
    if (simulated->is_portability_subset != (real.enabledExtensionCount < info->enabledExtensionCount))
        return VK_ERROR_EXTENSION_NOT_PRESENT;
    const VkResult result = create(physical, &real, allocator, device);
    if (result != VK_SUCCESS)
        return result;
    /* Only now is the loader's lock held. Later, a look-up could walk the lists of an instance that another
     * thread is destroying. */
    MEMORY_FUNCTIONS(LOAD_FROM_DEVICE)
    LOAD_FROM_DEVICE(CreateShaderModule)
    return VK_SUCCESS;
}

static VkResult VKAPI_CALL create_idle_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                                              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    VkShaderModuleCreateInfo idle = *info;
    idle.codeSize = sizeof idle_spirv;
    idle.pCode = idle_spirv;
    return below.CreateShaderModule(device, &idle, allocator, module);
}

static PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_function;
    if (simulated->is_broken && strcmp(name, "vkCreateShaderModule") == 0)
        return (PFN_vkVoidFunction)create_idle_module;
    const PFN_vkVoidFunction real = below.GetDeviceProcAddr(device, name);
    return real && below.has_one_memory_type && simulated_memory_call(name) ? simulated_memory_call(name)
                                                                            : real;
}

static PFN_vkVoidFunction VKAPI_CALL get_instance_function(VkInstance instance, const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_instance_function;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_function;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)create_instance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)create_device;
    if (simulated_properties_call(name))
        return simulated_properties_call(name);
    return below.GetInstanceProcAddr ? below.GetInstanceProcAddr(instance, name) : NULL;
}

VkResult VKAPI_CALL vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
