/* Gives a variant's SPIR-V, and its specialization constants. */
#ifndef VKHIST_VULKAN_MODULES_H
#define VKHIST_VULKAN_MODULES_H

#include "policy/variants.h"

struct module {
    const char *name;
    uint32_t *code;
    size_t words;
    uint32_t constants[SPEC_COUNT]; /* by ID; 0 keeps the shader's default */
};

/* If it succeeds, the caller frees the code. */
vkhist_status vkhist_module_unpack(const struct variant *variant, struct module *module);

#endif
