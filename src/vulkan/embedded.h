/* The kernels' SPIR-V, as scripts/embed_spirv.py --packed writes it. */
#pragma once

#include <stdint.h>

/* Each word is LEB128: seven bits to a byte, the lowest first. The top bit of a byte says that another
 * follows. */
struct embedded_module {
    const char *name;
    uint32_t words;
    const uint8_t *bytes;
};

/* Ends with one that has no name. */
extern const struct embedded_module vkhist_embedded_modules[];
