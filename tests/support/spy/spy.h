/* Stands between the library and Vulkan, and between the library and its heap. It counts what passes, and can
 * make it fail. A program that uses it is linked with the library's portable objects, and has a harness open.
 */
#pragma once

#include "support/bound.h"

#include <pthread.h>

struct spied {
    size_t mallocs; /* by the library, from its heap */
    size_t malloc_bytes;
    size_t threads;     /* that were started */
    size_t allocations; /* by the callbacks */
    size_t live;        /* of both, with the Vulkan objects, the threads and the open loaders */
    size_t other_calls; /* of the Vulkan functions that can fail */
    size_t without_callbacks;
    size_t pipelines, device_allocations, imports, dispatches, submissions, invalidations;
    size_t submissions_before_waiting; /* at the first wait for a fence */
    VkPipelineCache cache;             /* of the latest pipeline */
    char label[80], name[80];
    int open_labels;
    pthread_t opener; /* of the latest loader */
};

/* Calls are numbered from 1: the library's allocations from its heap, its threads, and the Vulkan calls that
 * can fail. */
struct faults {
    size_t first, last;        /* that fail */
    size_t submission;         /* that fails too, counted among those alone */
    size_t dropped_submission; /* that reports success, and runs nothing */
    bool drops_dispatches;
    bool loses_device; /* then only those fail that can say so */
    bool refuses_threads, refuses_imports, refuses_external_buffers;
    size_t calls, failures;
    const char *latest; /* that failed */
};

extern struct spied spied;
extern struct faults faults;

/* The harness's device as seen through the spy, which starts counting anew. */
vkhist_vulkan spied_vulkan(const struct harness *harness);

extern const VkAllocationCallbacks spied_callbacks;

/* Between these two, a pipeline is compiled once for all the contexts on the harness's device. */
void keep_pipelines(void);
void drop_pipelines(const struct harness *harness);

/* For the spy's own files. */
bool call_fails(const char *name, bool can_be_lost);
PFN_vkVoidFunction VKAPI_CALL spy_vkGetInstanceProcAddr(VkInstance instance, const char *name);
VkResult create_or_reuse_pipeline(VkDevice device, VkPipelineCache cache,
                                  const VkComputePipelineCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkPipeline *pipeline);
void note_module(const VkShaderModuleCreateInfo *info);
bool is_keeping(void);
void keep_layout(VkPipelineLayout layout);
void keep_set_layout(VkDescriptorSetLayout layout);
