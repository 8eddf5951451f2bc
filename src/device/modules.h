/* Finds a variant's SPIR-V. */
#ifndef VKHIST_DEVICE_MODULES_H
#define VKHIST_DEVICE_MODULES_H

#include "policy/variants.h"

struct module {
    const char *name;
    uint32_t *code;
    size_t size;
};

/* The caller frees the code. */
vkhist_status vkhist_module_unpack(const struct variant *variant, struct module *module);

#endif
