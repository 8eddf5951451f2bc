/* A variant is a kernel with its specialization constants: all that a pipeline depends on. */
#pragma once

#include "interface/pipeline.h"
#include "vkhist.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define DECLARE_FIELD(id, field, name, value) uint32_t field;
struct variant {
    const char *kernel; /* the name of its file in shaders/, without .comp */
    bool reads_input;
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

/* Whether it reads the input with the help of the binding's table. */
static inline bool reads_by_table(const struct variant *variant)
{
    return variant->reads_input && !(variant->reading & READ_PLAIN);
}

/* A pixel's components that lie with its first. */
static inline uint32_t own_components(const struct variant *variant)
{
    return variant->chroma != 0 ? 1 : variant->components;
}

/* Their bytes. */
static inline uint32_t own_size(const struct variant *variant)
{
    return variant->reading & READ_PACKED ? WORD_SIZE : variant->stored_size * own_components(variant);
}

static inline bool reads_patches(const struct variant *variant)
{
    return variant->texels != NO_TEXELS || variant->strip != 0;
}

static inline bool same_variant(const struct variant *a, const struct variant *b)
{
    return memcmp(a->constants, b->constants, sizeof a->constants) == 0 &&
           (a->kernel == b->kernel || (a->kernel && b->kernel && strcmp(a->kernel, b->kernel) == 0));
}
