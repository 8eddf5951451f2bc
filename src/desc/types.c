#include "desc/types.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

struct type vkhist_type_of(vkhist_type type)
{
    static const struct type types[] = {
        [VKHIST_U8] = {1, KIND_UNSIGNED},  [VKHIST_U16] = {2, KIND_UNSIGNED},
        [VKHIST_U32] = {4, KIND_UNSIGNED}, [VKHIST_S8] = {1, KIND_SIGNED},
        [VKHIST_S16] = {2, KIND_SIGNED},   [VKHIST_S32] = {4, KIND_SIGNED},
        [VKHIST_F16] = {2, KIND_FLOAT},    [VKHIST_F32] = {4, KIND_FLOAT},
        [VKHIST_F64] = {8, KIND_FLOAT},
    };
    return (unsigned)type < COUNT_OF(types) ? types[type] : (struct type){0};
}

vkhist_type vkhist_public_type(struct type type)
{
    vkhist_type found = VKHIST_U8;
    while (vkhist_type_of(found).size != type.size || vkhist_type_of(found).kind != type.kind)
        found++;
    return found;
}

struct type vkhist_type_of_weights(vkhist_weights weights)
{
    static const struct type types[] = {
        [VKHIST_WEIGHTS_U8] = {1, KIND_UNSIGNED},  [VKHIST_WEIGHTS_U16] = {2, KIND_UNSIGNED},
        [VKHIST_WEIGHTS_U32] = {4, KIND_UNSIGNED}, [VKHIST_WEIGHTS_F32] = {4, KIND_FLOAT},
        [VKHIST_WEIGHTS_F64] = {8, KIND_FLOAT},
    };
    return (unsigned)weights < COUNT_OF(types) ? types[weights] : (struct type){0};
}

static double lowest_integer(struct type type)
{
    return type.kind == KIND_SIGNED ? -(double)(UINT64_C(1) << (8 * type.size - 1)) : 0;
}

static uint64_t sign_bit(struct type type)
{
    return UINT64_C(1) << (is_double(type) ? 63 : 31);
}

uint64_t vkhist_last_ordinal(struct type type)
{
    return is_float(type) ? vkhist_ordinal_reaching(type, INFINITY) : (UINT64_C(1) << (8 * type.size)) - 1;
}

static uint64_t bits_reaching(struct type type, double value)
{
    if (is_double(type)) {
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        return bits;
    }
    float narrow = (float)value;
    if (narrow < value)
        narrow = nextafterf(narrow, INFINITY);
    return bits_of(narrow);
}

uint64_t vkhist_ordinal_reaching(struct type type, double value)
{
    if (!is_float(type)) {
        double past_last = (double)(UINT64_C(1) << (8 * type.size));
        return (uint64_t)fmin(fmax(ceil(value) - lowest_integer(type), 0), past_last);
    }
    uint64_t sign = sign_bit(type);
    uint64_t bits = value == 0 ? sign : bits_reaching(type, value);
    return bits & sign ? ~bits & (sign - 1) : bits | sign;
}

double vkhist_value_of(struct type type, uint64_t ordinal)
{
    if (!is_float(type))
        return lowest_integer(type) + (double)ordinal;
    uint64_t bits = ordinal & sign_bit(type) ? ordinal ^ sign_bit(type) : ~ordinal;
    if (is_double(type)) {
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    return float_of((uint32_t)bits);
}
