#include "vulkan/modules.h"

#include "base/heap.h"
#include "base/status.h"
#include "vulkan/embedded.h"
#include "vulkan/prune.h"

#include <string.h>

vkhist_status vkhist_module_unpack(const struct variant *variant, struct module *module)
{
    const struct embedded_module *packed = vkhist_embedded_modules;
    while (packed->name && strcmp(packed->name, variant->kernel) != 0)
        packed++;
    if (!packed->name)
        return UNSUPPORTED("there is no kernel %s", variant->kernel);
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
    const vkhist_status status = vkhist_prune(module->code, &module->words, variant);
    if (status.code != VKHIST_OK)
        vkhist_heap_free(module->code);
    return status;
}
