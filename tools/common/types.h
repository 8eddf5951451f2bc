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

static inline bool weights_are_floats(vkhist_weights weights)
{
    return weights == VKHIST_WEIGHTS_F32 || weights == VKHIST_WEIGHTS_F64;
}

static inline bool type_is_float(vkhist_type type)
{
    return types[type].kind == FLOATING;
}

/* Returns false if no type is of that kind and has that many bits. */
bool find_type(enum type_kind kind, unsigned bits, vkhist_type *type);

/* Element `index` of an aligned array of the type. Setting one rounds a float, and needs an integer to fit.
 */
double sample_value(vkhist_type type, const void *samples, size_t index);
void set_sample(vkhist_type type, void *samples, size_t index, double value);

/* As sample_value, for `count` elements that are `step` apart. */
void read_values(vkhist_type type, const void *samples, size_t step, size_t count, double *values);

/* Whether a value is whole and in the range of an integer type. A float type takes any. */
bool can_hold(vkhist_type type, double value);

/* The lowest value of an integer type. */
double lowest_integer(vkhist_type type);

double from_half(uint16_t bits);
bool host_is_little_endian(void);
