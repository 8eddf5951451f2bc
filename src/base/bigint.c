#include "base/bigint.h"

#include <float.h>
#include <math.h>

/* |value| = mantissa * 2^exponent, with an odd mantissa; or both are zero. */
struct parts {
    uint64_t mantissa;
    int exponent;
};

static struct parts split(double value)
{
    if (value == 0)
        return (struct parts){0, 0};
    int exponent = 0;
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(value), &exponent), DBL_MANT_DIG);
    exponent -= DBL_MANT_DIG;
    for (int step = 32; step > 0; step /= 2) {
        if ((mantissa & ((UINT64_C(1) << step) - 1)) == 0) {
            mantissa >>= step;
            exponent += step;
        }
    }
    return (struct parts){mantissa, exponent};
}

static uint32_t limb(const struct bigint *value, uint32_t index)
{
    return index < value->length ? value->limbs[index] : 0;
}

static void trim(struct bigint *value)
{
    while (value->length > 0 && value->limbs[value->length - 1] == 0)
        value->length--;
}

static void shift_left(struct bigint *out, const struct bigint *value, uint32_t bits)
{
    uint32_t limbs = bits / 32;
    for (uint32_t i = 0; i < limbs; i++)
        out->limbs[i] = 0;
    uint64_t carry = 0;
    for (uint32_t i = 0; i <= value->length; i++) {
        carry = (carry >> 32) | (uint64_t)limb(value, i) << (bits % 32);
        out->limbs[limbs + i] = (uint32_t)carry;
    }
    out->length = limbs + value->length + 1;
    trim(out);
}

void vkhist_bigint_add(struct bigint *value, const struct bigint *other)
{
    uint32_t length = (value->length > other->length ? value->length : other->length) + 1;
    uint64_t carry = 0;
    for (uint32_t i = 0; i < length; i++) {
        carry = (carry >> 32) + limb(value, i) + limb(other, i);
        value->limbs[i] = (uint32_t)carry;
    }
    value->length = length;
    trim(value);
}

void vkhist_bigint_subtract(struct bigint *value, const struct bigint *smaller)
{
    uint64_t borrow = 0;
    for (uint32_t i = 0; i < value->length; i++) {
        uint64_t difference = (uint64_t)value->limbs[i] - limb(smaller, i) - borrow;
        value->limbs[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    trim(value);
}

static void set_magnitude(struct bigint *out, double value, uint32_t scale)
{
    struct parts parts = split(value);
    struct bigint mantissa;
    mantissa.length = 2;
    mantissa.limbs[0] = (uint32_t)parts.mantissa;
    mantissa.limbs[1] = (uint32_t)(parts.mantissa >> 32);
    shift_left(out, &mantissa, (uint32_t)(parts.exponent + (int)scale));
}

uint32_t vkhist_bigint_scale(double a, double b)
{
    int a_exponent = split(a).exponent;
    int b_exponent = split(b).exponent;
    int lowest = a_exponent < b_exponent ? a_exponent : b_exponent;
    return lowest < 0 ? (uint32_t)-lowest : 0;
}

void vkhist_bigint_difference(struct bigint *out, double a, double b, uint32_t scale)
{
    struct bigint other;
    set_magnitude(out, a < 0 ? b : a, scale);
    set_magnitude(&other, a < 0 ? a : b, scale);
    if (a >= 0 && b < 0)
        vkhist_bigint_add(out, &other);
    else
        vkhist_bigint_subtract(out, &other);
}

void vkhist_bigint_multiply(struct bigint *value, uint32_t factor)
{
    uint64_t carry = 0;
    for (uint32_t i = 0; i <= value->length; i++) {
        carry = (carry >> 32) + (uint64_t)limb(value, i) * factor;
        value->limbs[i] = (uint32_t)carry;
    }
    value->length++;
    trim(value);
}

struct bigint vkhist_bigint_product(const struct bigint *a, const struct bigint *b)
{
    struct bigint product = {.length = a->length + b->length};
    for (uint32_t k = 0; k < b->length; k++) {
        uint64_t carry = 0;
        for (uint32_t i = 0; i <= a->length; i++) {
            carry = (carry >> 32) + (uint64_t)limb(a, i) * b->limbs[k] + product.limbs[i + k];
            product.limbs[i + k] = (uint32_t)carry;
        }
    }
    trim(&product);
    return product;
}

struct bigint vkhist_bigint_from(uint64_t value)
{
    struct bigint bigint = {2, {(uint32_t)value, (uint32_t)(value >> 32)}};
    trim(&bigint);
    return bigint;
}

int vkhist_bigint_compare(const struct bigint *a, const struct bigint *b)
{
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    for (uint32_t i = a->length; i-- > 0;) {
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i] ? -1 : 1;
    }
    return 0;
}

uint64_t vkhist_bigint_divide(struct bigint *value, const struct bigint *divisor)
{
    uint64_t quotient = 0;
    for (uint32_t bit = 64; bit-- > 0;) {
        struct bigint shifted;
        shift_left(&shifted, divisor, bit);
        if (vkhist_bigint_compare(value, &shifted) < 0)
            continue;
        if (bit == 63)
            return UINT64_MAX;
        vkhist_bigint_subtract(value, &shifted);
        quotient |= UINT64_C(1) << bit;
    }
    return quotient;
}

uint32_t vkhist_bigint_divide_small(struct bigint *value, uint32_t divisor)
{
    uint64_t rest = 0;
    for (uint32_t i = value->length; i-- > 0;) {
        rest = rest << 32 | value->limbs[i];
        value->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    trim(value);
    return (uint32_t)rest;
}

double vkhist_bigint_to_double(const struct bigint *value, uint32_t scale, bool up)
{
    if (value->length == 0)
        return 0;
    int bits = 32 * (int)value->length - 31;
    for (uint32_t top = value->limbs[value->length - 1], step = 16; step > 0; step /= 2) {
        bits += top >> step ? (int)step : 0;
        top = top >> step ? top >> step : top;
    }
    int lowest = (int)scale + DBL_MIN_EXP > bits ? (int)scale + DBL_MIN_EXP : bits;
    uint32_t dropped = lowest > DBL_MANT_DIG ? (uint32_t)(lowest - DBL_MANT_DIG) : 0;

    uint32_t first = dropped / 32;
    uint32_t shift = dropped % 32;
    uint64_t mantissa = limb(value, first) >> shift |
                        ((uint64_t)limb(value, first + 2) << 32 | limb(value, first + 1)) << (32 - shift);
    uint32_t lost = limb(value, first) & ((1U << shift) - 1);
    for (uint32_t i = 0; i < first && lost == 0; i++)
        lost = limb(value, i);
    return ldexp((double)(mantissa + (up && lost != 0)), (int)dropped - (int)scale);
}
