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
    [VKHIST_F64] = {"f64", FLOATING, 64, 0, false, VKHIST_UNWEIGHTED},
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

double sample_value(vkhist_type type, const void *samples, size_t index)
{
    const unsigned size = types[type].bits / 8;
    if (type_is_float(type))
        return size == 2   ? from_half(((const uint16_t *)samples)[index])
               : size == 4 ? ((const float *)samples)[index]
                           : ((const double *)samples)[index];
    const uint64_t bits = size == 1   ? ((const uint8_t *)samples)[index]
                          : size == 2 ? ((const uint16_t *)samples)[index]
                          : size == 4 ? ((const uint32_t *)samples)[index]
                                      : ((const uint64_t *)samples)[index];
    if (types[type].kind == UNSIGNED)
        return (double)bits;
    /* In two's complement, the top bit has a negative weight. */
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    return (double)(bits & ~sign) - (double)(bits & sign);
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
