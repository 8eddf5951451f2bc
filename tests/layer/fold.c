/* With VKHIST_TEST_FOLD=1, spirv-opt folds a pipeline's constants before the driver sees it. lavapipe inlines
 * every call before it drops the dead ones, and that is most of the tests' time. */
#include "layer/mask.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_MODULE_SIZE (1 << 19)

/* The library makes a pipeline straight after its module, on the same thread. */
static _Thread_local struct {
    VkShaderModule handle;
    size_t size;
    unsigned char code[MAX_MODULE_SIZE];
} latest;

static void require(int condition)
{
    if (!condition) {
        perror("VKHIST_TEST_FOLD: spirv-opt");
        abort();
    }
}

static VkResult VKAPI_CALL fold_CreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkShaderModule *module)
{
    const VkResult result = BELOW(CreateShaderModule)(device, info, allocator, module);
    latest.handle = result == VK_SUCCESS ? *module : VK_NULL_HANDLE;
    latest.size = info->codeSize;
    require(latest.size <= sizeof latest.code);
    memcpy(latest.code, info->pCode, latest.size);
    return result;
}

/* Returns the bytes of `folded`. */
static size_t fold(const VkSpecializationInfo *constants, uint32_t *folded)
{
    char values[1024] = "";
    for (size_t i = 0, used = 0; i < constants->mapEntryCount && used < sizeof values; i++) {
        uint32_t value = 0;
        memcpy(&value, (const char *)constants->pData + constants->pMapEntries[i].offset, sizeof value);
        used += (size_t)snprintf(values + used, sizeof values - used, "%u:%u ",
                                 constants->pMapEntries[i].constantID, value);
    }
    char path[] = P_tmpdir "/vkhist-fold-XXXXXX";
    const int file = mkstemp(path);
    require(file >= 0 && write(file, latest.code, latest.size) == (ssize_t)latest.size);
    char *arguments[] = {"spirv-opt",
                         "--skip-validation",
                         "--set-spec-const-default-value",
                         values,
                         "--freeze-spec-const",
                         "--fold-spec-const-op-composite",
                         "--eliminate-dead-branches",
                         "--eliminate-dead-functions",
                         path,
                         "-o",
                         path,
                         NULL};
    pid_t child = 0;
    int status = 0;
    require(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, (char *[]){NULL}) == 0 &&
            waitpid(child, &status, 0) == child && status == 0);
    const ssize_t size = pread(file, folded, MAX_MODULE_SIZE, 0);
    require(size > 0 && size < MAX_MODULE_SIZE && close(file) == 0 && unlink(path) == 0);
    return (size_t)size;
}

static VkResult VKAPI_CALL fold_CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                       const VkComputePipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkPipeline *pipelines)
{
    const PFN_vkCreateComputePipelines create = BELOW(CreateComputePipelines);
    if (count != 1 || infos->stage.module != latest.handle || !infos->stage.pSpecializationInfo)
        return create(device, cache, count, infos, allocator, pipelines);
    uint32_t *code = malloc(MAX_MODULE_SIZE);
    require(code != NULL);
    const VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = fold(infos->stage.pSpecializationInfo, code),
                                             .pCode = code};
    VkComputePipelineCreateInfo folded = *infos;
    folded.stage.pSpecializationInfo = NULL;
    VkResult result = BELOW(CreateShaderModule)(device, &module, NULL, &folded.stage.module);
    free(code);
    if (result != VK_SUCCESS)
        return result;
    result = create(device, cache, 1, &folded, allocator, pipelines);
    BELOW(DestroyShaderModule)(device, folded.stage.module, NULL);
    return result;
}

PFN_vkVoidFunction folding(const char *name)
{
    if (!getenv("VKHIST_TEST_FOLD"))
        return NULL;
    return strcmp(name, "vkCreateShaderModule") == 0       ? (PFN_vkVoidFunction)fold_CreateShaderModule
           : strcmp(name, "vkCreateComputePipelines") == 0 ? (PFN_vkVoidFunction)fold_CreateComputePipelines
                                                           : NULL;
}
