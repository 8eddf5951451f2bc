#include "common/types.h"

#include "common/report.h"

#include <math.h>

const struct sample_type types[] = {
    [VKHIST_U8] = {"u8", UNSIGNED, 8, 256, true, VKHIST_WEIGHTS_U8},
    [VKHIST_U16] = {"u16", UNSIGNED, 16, 65536, true, VKHIST_WEIGHTS_U16},
    [VKHIST_U32] = {"u32", UNSIGNED, 32, 0, false, VKHIST_WEIGHTS_U32},
    [VKHIST_S8] = {"s8", SIGNED, 8, 0, false, VKHIST_UNWEIGHTED},
    [VKHIST_S16] = {"s16", SIGNED, 16, 0, false, VKHIST_UNWEIGHTED},
    [VKHIST_S32] = {"s32", SIGNED, 32, 0, false, VKHIST_UNWEIGHTED},
    [VKHIST_F16] = {"f16", FLOATING, 16, 0, true, VKHIST_UNWEIGHTED},
    [VKHIST_F32] = {"f32", FLOATING, 32, 0, true, VKHIST_WEIGHTS_F32},
    [VKHIST_F64] = {"f64", FLOATING, 64, 0, false, VKHIST_WEIGHTS_F64},
};
const size_t type_count = COUNT_OF(types);

bool find_type(enum type_kind kind, unsigned bits, vkhist_type *type)
{
    for (vkhist_type candidate = 0; candidate < type_count; candidate++) {
        if (types[candidate].kind == kind && types[candidate].bits == bits) {
            *type = candidate;
            return true;
        }
    }
    return false;
}

#define READ_AS(type, convert)                                                                               \
    for (size_t i = 0; i < count; i++)                                                                       \
        values[i] = convert(((const type *)samples)[i * step]);                                              \
    break

void read_values(vkhist_type type, const void *samples, size_t step, size_t count, double *values)
{
    /* clang-format off */
    switch (type) {
    case VKHIST_U8: READ_AS(uint8_t, +);
    case VKHIST_U16: READ_AS(uint16_t, +);
    case VKHIST_U32: READ_AS(uint32_t, +);
    case VKHIST_S8: READ_AS(int8_t, +);
    case VKHIST_S16: READ_AS(int16_t, +);
    case VKHIST_S32: READ_AS(int32_t, +);
    case VKHIST_F16: READ_AS(uint16_t, from_half);
    case VKHIST_F32: READ_AS(float, +);
    default: READ_AS(double, +);
    }
    /* clang-format on */
}

double sample_value(vkhist_type type, const void *samples, size_t index)
{
    double value = 0;
    read_values(type, (const char *)samples + index * (types[type].bits / 8), 1, 1, &value);
    return value;
}

static uint16_t to_half(double value)
{
    const double magnitude = fabs(value);
    if (!(magnitude < 0x1p16))
        return isnan(value) ? 0x7e00 : value < 0 ? 0xfc00 : 0x7c00;
    const int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    return (uint16_t)((value < 0 ? 0x8000 : 0) + (exponent + 14) * 1024 +
                      lrint(ldexp(magnitude, 10 - exponent)));
}

void set_sample(vkhist_type type, void *samples, size_t index, double value)
{
    if (type == VKHIST_F64)
        ((double *)samples)[index] = value;
    else if (type == VKHIST_F32)
        ((float *)samples)[index] = (float)value;
    else if (types[type].bits == 32)
        ((uint32_t *)samples)[index] = (uint32_t)(int64_t)value;
    else if (types[type].bits == 16)
        ((uint16_t *)samples)[index] = type == VKHIST_F16 ? to_half(value) : (uint16_t)(int32_t)value;
    else
        ((uint8_t *)samples)[index] = (uint8_t)(int32_t)value;
}

double lowest_integer(vkhist_type type)
{
    return types[type].kind == SIGNED ? -ldexp(1, (int)types[type].bits - 1) : 0;
}

bool can_hold(vkhist_type type, double value)
{
    return type_is_float(type) || (value == floor(value) && value >= lowest_integer(type) &&
                                   value < lowest_integer(type) + ldexp(1, (int)types[type].bits));
}

double from_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                             : exponent == 0 ? ldexp(fraction, -24)
                                             : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

bool host_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}
