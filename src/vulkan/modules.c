#include "vulkan/modules.h"

#include "base/heap.h"
#include "base/status.h"
#include "vulkan/embedded.h"
#include "vulkan/prune.h"

#include <stdio.h>
#include <string.h>

static_assert(sizeof(struct variant) == (3 + SPEC_COUNT) * sizeof(uint32_t), "a module and its constants");

static const char *const kernel_names[KERNEL_COUNT] = {
    [KERNEL_CLEAR] = "clear",
    [KERNEL_WIDEN] = "widen",
    [KERNEL_RANGE] = "range",
    [KERNEL_STATS] = "stats",
    [KERNEL_WEIGH_TOTAL] = "weights_total",
    [KERNEL_CUMULATE] = "cumulate",
    [KERNEL_QUANTILES] = "quantiles",
    [KERNEL_OTSU] = "otsu",
    [KERNEL_EXPOSURE] = "exposure",
    [KERNEL_TABLES] = "tables",
    [KERNEL_CLIP] = "clahe",
    [KERNEL_APPLY] = "apply",
    [KERNEL_DRAIN] = "drain",
    [KERNEL_WEIGH_DRAIN] = "weights_drain",
    [KERNEL_BYTES] = "bytes",
    [KERNEL_PRIVATE] = "private",
    [KERNEL_CACHE] = "cache",
    [KERNEL_GLOBAL] = "global",
    [KERNEL_PACKED] = "packed",
    [KERNEL_PARTITION] = "partition",
    [KERNEL_SURVEY] = "reduce",
    [KERNEL_PRIVATE_PIXELS] = "private_pixels",
    [KERNEL_CACHE_PIXELS] = "cache_pixels",
    [KERNEL_GLOBAL_PIXELS] = "global_pixels",
    [KERNEL_PACKED_PIXELS] = "packed_pixels",
    [KERNEL_PARTITION_PIXELS] = "partition_pixels",
    [KERNEL_SURVEY_PIXELS] = "reduce_pixels",
    [KERNEL_WEIGH_PRIVATE] = "weights_private",
    [KERNEL_WEIGH_GLOBAL] = "weights_global",
    [KERNEL_WEIGH_SORT] = "weights_sort",
};

/* shaders/meson.build gives the modules these names. */
static const struct embedded_module *find(const struct variant *variant)
{
    static const char *const inputs[] = {
        [NO_TEXELS] = "", [FLOAT_TEXELS] = "_float", [UINT_TEXELS] = "_uint", [SINT_TEXELS] = "_sint"};
    static const char *const outputs[2][2] = {{"_r8", "_r16"}, {"_rgba8", "_rgba16"}};
    const bool writes_image = variant->kernel == KERNEL_APPLY && variant->texels != NO_TEXELS;
    char name[64];
    snprintf(name, sizeof name, "%s%s%s", kernel_names[variant->kernel],
             writes_image ? outputs[variant->components > 1][variant->sample_size > 1]
                          : inputs[variant->texels],
             variant->layered ? "_array" : "");
    const struct embedded_module *packed = vkhist_embedded_modules;
    while (packed->name && strcmp(packed->name, name) != 0)
        packed++;
    return packed;
}

vkhist_status vkhist_module_unpack(const struct variant *variant, struct module *module)
{
    const struct embedded_module *packed = find(variant);
    if (!packed->name)
        return FAIL(VKHIST_UNSUPPORTED, "the %s kernel does not read this input",
                    kernel_names[variant->kernel]);
    *module = (struct module){.name = packed->name,
                              .code = vkhist_heap_zeroed(packed->words, sizeof(uint32_t)),
                              .words = packed->words};
    if (!module->code)
        return NO_HOST_MEMORY("a shader");
    const uint8_t *byte = packed->bytes;
    for (uint32_t *word = module->code; word < module->code + packed->words; word++) {
        for (unsigned shift = 0; shift == 0 || byte[-1] & 0x80; shift += 7)
            *word |= (uint32_t)(*byte++ & 0x7f) << shift;
    }
    memcpy(module->constants, (const char *)variant + offsetof(struct variant, workgroup_size),
           sizeof module->constants);
    const vkhist_status status = vkhist_prune(module->code, &module->words, module->constants);
    if (status.code != VKHIST_OK)
        vkhist_heap_free(module->code);
    return status;
}
