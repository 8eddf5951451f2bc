/* What the command knows of each type of sample. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

/* The values are NumPy's letters for the kinds. */
enum type_kind {
    UNSIGNED = 'u',
    SIGNED = 'i',
    FLOATING = 'f'
};

struct sample_type {
    const char *name;
    enum type_kind kind;
    unsigned bits;
    uint32_t codes;         /* 256 or 65536 for the integers that pictures encode colours in; else 0 */
    bool is_colour;         /* the library derives luma and chroma from it */
    vkhist_weights weights; /* VKHIST_UNWEIGHTED if the library takes no weights of this type */
};

/* Indexed by vkhist_type. */
extern const struct sample_type types[];
extern const size_t type_count;

static inline bool type_is_float(vkhist_type type)
{
    return types[type].kind == FLOATING;
}

/* Returns false if no type is of that kind and has that many bits. */
bool find_type(enum type_kind kind, unsigned bits, vkhist_type *type);

/* Element `index` of an aligned array of the type. */
double sample_value(vkhist_type type, const void *samples, size_t index);

double from_half(uint16_t bits);
bool host_is_little_endian(void);
