#include "base/double_double.h"

#include <float.h>
#include <math.h>

#define DENORMAL_BITS (DBL_MANT_DIG - DBL_MIN_EXP)

struct twofold vkhist_twofold_from(double value)
{
    struct twofold result = {0};
    result.high = frexp(value, &result.exponent);
    return result;
}

struct twofold vkhist_twofold_product(struct twofold a, struct twofold b)
{
    double high = a.high * b.high;
    double low = fma(a.high, b.high, -high) + (a.high * b.low + a.low * b.high);
    double sum = high + low;
    struct twofold product = {sum, low - (sum - high), a.exponent + b.exponent};
    if (sum < 0.5)
        product = (struct twofold){2 * product.high, 2 * product.low, product.exponent - 1};
    return product;
}

struct twofold vkhist_twofold_power(struct twofold base, uint32_t exponent)
{
    struct twofold power = {.high = 1};
    for (; exponent > 1; exponent /= 2) {
        if (exponent % 2)
            power = vkhist_twofold_product(power, base);
        base = vkhist_twofold_product(base, base);
    }
    return exponent ? vkhist_twofold_product(power, base) : power;
}

double vkhist_twofold_shortfall(struct twofold value, double target)
{
    return (ldexp(target, -value.exponent) - value.high - value.low) / value.high;
}

double vkhist_twofold_nearest(struct twofold value)
{
    double nearest = ldexp(value.high, value.exponent);
    if (nearest >= DBL_MIN)
        return nearest;
    /* A denormal has fewer bits, so the high part alone can be a tie. */
    double units = ldexp(value.high, value.exponent + DENORMAL_BITS);
    return ldexp(value.low < 0 ? ceil(units - 0.5) : round(units), -DENORMAL_BITS);
}
