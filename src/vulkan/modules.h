/* Gives a variant's SPIR-V. */
#pragma once

#include "policy/variant.h"

struct module {
    const char *name;
    uint32_t *code;
    size_t words;
};

/* If it succeeds, the caller frees the code. */
vkhist_status vkhist_module_unpack(const struct variant *variant, struct module *module);
