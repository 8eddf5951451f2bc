#include "vulkan/open.h"

#include "base/heap.h"
#include "vulkan/facts.h"
#include "vulkan/host_import.h"
#include "vulkan/pick.h"
#include "vulkan/pipelines.h"
#include "vulkan/result.h"

static vkhist_status allocate(const VkAllocationCallbacks *allocator, struct device **device)
{
    *device = vkhist_allocate(allocator, sizeof **device);
    if (!*device)
        return NO_HOST_MEMORY("the device");
    (*device)->pipelines_lock = LOCK_INITIALIZER;
    if (allocator) {
        (*device)->callbacks = *allocator;
        (*device)->allocator = &(*device)->callbacks;
    }
    return SUCCESS;
}

/* The steps that a created and an imported device share. */
static vkhist_status finish_device(struct device *device)
{
    TRY(vkhist_load_device(&device->vk, device->instance.vk.vkGetDeviceProcAddr, device->handle));
    device->instance.vk.vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    vkhist_host_import_begin(device);
    device->tuning = vkhist_tuning_for(&device->facts);
    return vkhist_pipelines_begin(device);
}

static vkhist_status pick(const struct instance *instance, const vkhist_options *options,
                          struct candidate *picked)
{
    struct candidate *candidates = NULL;
    uint32_t count = 0;
    vkhist_status status = vkhist_instance_candidates(instance, &candidates, &count);
    if (status.code == VKHIST_OK)
        status = vkhist_pick_device(candidates, count, options, picked);
    vkhist_heap_free(candidates);
    return status;
}

vkhist_status vkhist_device_create(const vkhist_options *options, struct device **device)
{
    TRY(allocate(NULL, device));
    struct device *self = *device;
    TRY(vkhist_instance_create(&self->instance));
    struct candidate picked;
    TRY(pick(&self->instance, options, &picked));
    vkhist_facts_cap(&picked.facts, options);

    const char *extensions[3] = {0};
    uint32_t extension_count = 0;
    if (picked.portability_subset)
        extensions[extension_count++] = PORTABILITY_SUBSET_EXTENSION;
    if (picked.facts.import_alignment != 0)
        extensions[extension_count++] = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME;
    if (picked.facts.rounds_to_even)
        extensions[extension_count++] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = picked.queue_family,
                                                        .queueCount = 1,
                                                        .pQueuePriorities = &(float){0.5F}},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    VkDevice handle = VK_NULL_HANDLE;
    TRY(CALL(self->instance.vk, vkCreateDevice, picked.handle, &info, NULL, &handle));
    self->physical = picked.handle;
    self->handle = handle;
    self->facts = picked.facts;
    self->queue_family = picked.queue_family;
    TRY(finish_device(self));
    self->vk.vkGetDeviceQueue(handle, picked.queue_family, 0, &self->queue);
    return SUCCESS;
}

static vkhist_status refuse_old_instance(void)
{
    return UNSUPPORTED("vulkan.instance or its device is for Vulkan 1.0; vkhist needs 1.1 or later, in "
                       "VkApplicationInfo.apiVersion too");
}

vkhist_status vkhist_device_import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                                   struct device **device)
{
    TRY(allocate(vulkan->allocator, device));
    struct device *self = *device;
    self->instance.handle = vulkan->instance;
    self->physical = vulkan->physical_device;
    self->handle = vulkan->device;
    self->queue = vulkan->queue;
    self->queue_family = vulkan->queue_family;
    TRY(vkhist_load_instance(&self->instance.vk, vulkan->get_instance_proc_addr, vulkan->instance));
    /* Nothing tells an instance's version. But with 1.0 a driver may hide the functions of 1.1, and the
     * loader leaves out the properties of 1.1. */
    if (!self->instance.vk.vkGetDeviceProcAddr(vulkan->device, "vkCmdDispatchBase"))
        return refuse_old_instance();
    if (vulkan->queue &&
        !(vkhist_queue_family(&self->instance, self->physical, self->queue_family).queueFlags &
          VK_QUEUE_COMPUTE_BIT))
        return INVALID("vulkan.queue_family is %u, which is no family of compute queues",
                       (unsigned)self->queue_family);
    self->pipeline_cache = vulkan->pipeline_cache;
    if (vulkan->flags & VKHIST_DEBUG_UTILS)
        TRY(vkhist_load_debug(&self->debug, vulkan->get_instance_proc_addr, vulkan->instance));
    bool portability_subset = false;
    TRY(vkhist_facts_read(&self->instance.vk, vulkan->physical_device, &self->facts, &portability_subset));
    if (self->facts.max_allocation_size == 0)
        return refuse_old_instance();
    if (!(vulkan->flags & VKHIST_HOST_IMPORT))
        self->facts.import_alignment = 0;
    if (!(vulkan->flags & VKHIST_FLOAT_CONTROLS))
        self->facts.rounds_to_even = 0;
    vkhist_facts_cap(&self->facts, options);
    return finish_device(self);
}

void vkhist_device_destroy(struct device *device)
{
    if (!device)
        return;
    vkhist_pipelines_end(device);
    if (device->instance.library && device->vk.vkDestroyDevice)
        device->vk.vkDestroyDevice(device->handle, NULL);
    vkhist_instance_destroy(&device->instance);
    vkhist_lock_destroy(&device->pipelines_lock);
    const VkAllocationCallbacks callbacks = device->callbacks;
    vkhist_free(device->allocator ? &callbacks : NULL, device);
}
