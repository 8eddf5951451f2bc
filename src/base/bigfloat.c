#include "base/bigfloat.h"

#include <float.h>
#include <string.h>

#define KEPT_LIMBS 12

static struct bigfloat shortened(struct bigint mantissa, uint64_t dropped)
{
    const uint32_t more = mantissa.length > KEPT_LIMBS ? mantissa.length - KEPT_LIMBS : 0;
    mantissa.length -= more;
    memmove(mantissa.limbs, mantissa.limbs + more, mantissa.length * sizeof *mantissa.limbs);
    return (struct bigfloat){mantissa, dropped + more};
}

struct bigfloat vkhist_bigfloat_sum(double a, double b)
{
    struct bigint sum;
    vkhist_bigint_difference(&sum, a, -b, DBL_MANT_DIG - DBL_MIN_EXP);
    return shortened(sum, 0);
}

static struct bigfloat product_of(const struct bigfloat *a, const struct bigfloat *b)
{
    return shortened(vkhist_bigint_product(&a->mantissa, &b->mantissa), a->dropped + b->dropped);
}

struct bigfloat vkhist_bigfloat_power(const struct bigfloat *factor, struct bigfloat base, uint32_t exponent)
{
    struct bigfloat power = factor ? *factor : (struct bigfloat){vkhist_bigint_from(1), 0};
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2)
            power = product_of(&power, &base);
        base = product_of(&base, &base);
    }
    return power;
}

/* Limbs are dropped only from a full mantissa. */
bool vkhist_bigfloat_less(const struct bigfloat *a, const struct bigfloat *b)
{
    return a->dropped != b->dropped ? a->dropped < b->dropped
                                    : vkhist_bigint_compare(&a->mantissa, &b->mantissa) < 0;
}
