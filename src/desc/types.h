/* The samples' types, and their ordinals: unsigned integers in the samples' order, as the shaders make them.
 */
#pragma once

#include "interface/common.h"
#include "vkhist.h"

#include <stdbool.h>

struct type {
    uint32_t size; /* 0 for no type */
    uint32_t kind;
};

struct type vkhist_type_of(vkhist_type type);
vkhist_type vkhist_public_type(struct type type);
struct type vkhist_type_of_weights(vkhist_weights weights);

static inline bool is_float(struct type type)
{
    return type.kind == KIND_FLOAT;
}

static inline bool is_double(struct type type)
{
    return type.size == sizeof(double);
}

/* Whether its samples can be a picture's codes: u8 or u16. */
static inline bool has_codes(struct type type)
{
    return type.kind == KIND_UNSIGNED && type.size <= 2;
}

/* The ordinal of the type's highest value, or of infinity. */
uint64_t vkhist_last_ordinal(struct type type);

/* The ordinal of the lowest sample that is at least `value`, or one past the last. f16 counts as f32. */
uint64_t vkhist_ordinal_reaching(struct type type, double value);

double vkhist_value_of(struct type type, uint64_t ordinal);
