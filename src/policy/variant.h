/* A variant is a kernel with its specialization constants: all that a pipeline depends on. */
#pragma once

#include "desc/formats.h"
#include "interface/pipeline.h"

#include <string.h>

/* How a kernel reads the input. Each way has its own push constants, and its own build of the kernel. */
enum loader {
    NO_LOADER,
    VECTOR_LOADER,
    BUFFER_LOADER, /* by pixels */
    IMAGE_LOADER,
};

#define DECLARE_FIELD(id, field, name, value) uint32_t field;
struct variant {
    const char *kernel; /* the name of its file in shaders/, without .comp */
    enum loader loader;
    enum texels texels;
    bool layered;
    union {
        struct {
            uint32_t workgroup_size;
            SPEC_CONSTANTS(DECLARE_FIELD)
        };
        uint32_t constants[SPEC_COUNT]; /* by ID */
    };
};
#undef DECLARE_FIELD

#define CHECK_ID(id, field, name, value)                                                                     \
    static_assert(offsetof(struct variant, field) == offsetof(struct variant, constants[id]) &&              \
                      (id) < SPEC_COUNT,                                                                     \
                  #name);
SPEC_CONSTANTS(CHECK_ID)
#undef CHECK_ID

static inline bool loads_pixels(const struct variant *variant)
{
    return variant->loader == BUFFER_LOADER || variant->loader == IMAGE_LOADER;
}

static inline bool same_variant(const struct variant *a, const struct variant *b)
{
    return memcmp(a->constants, b->constants, sizeof a->constants) == 0 && a->loader == b->loader &&
           a->texels == b->texels && a->layered == b->layered &&
           (a->kernel == b->kernel || (a->kernel && b->kernel && strcmp(a->kernel, b->kernel) == 0));
}
