/* The kernels' SPIR-V, as scripts/pack_spirv.py writes it. */
#ifndef VKHIST_VULKAN_EMBEDDED_H
#define VKHIST_VULKAN_EMBEDDED_H

#include <stdint.h>

/* Each word is seven bits to a byte, the lowest first. The top bit of a byte says that another follows. */
struct packed_module {
    const char *name;
    uint32_t words;
    const uint8_t *bytes;
};

/* Ends with one that has no name. */
extern const struct packed_module vkhist_packed_modules[];

#endif
