#include "base/double_double.h"

#include <float.h>
#include <math.h>

#define DENORMAL_BITS (DBL_MANT_DIG - DBL_MIN_EXP)

struct double_double vkhist_dd_from(double value)
{
    struct double_double result = {0};
    result.high = frexp(value, &result.exponent);
    return result;
}

struct double_double vkhist_dd_product(struct double_double a, struct double_double b)
{
    double high = a.high * b.high;
    double low = fma(a.high, b.high, -high) + (a.high * b.low + a.low * b.high);
    double sum = high + low;
    struct double_double product = {sum, low - (sum - high), a.exponent + b.exponent};
    if (sum < 0.5)
        product = (struct double_double){2 * product.high, 2 * product.low, product.exponent - 1};
    return product;
}

struct double_double vkhist_dd_power(struct double_double base, uint32_t exponent)
{
    struct double_double power = {.high = 1};
    for (; exponent > 1; exponent /= 2) {
        if (exponent % 2)
            power = vkhist_dd_product(power, base);
        base = vkhist_dd_product(base, base);
    }
    return exponent ? vkhist_dd_product(power, base) : power;
}

double vkhist_dd_shortfall(struct double_double value, double target)
{
    return (ldexp(target, -value.exponent) - value.high - value.low) / value.high;
}

double vkhist_dd_nearest(struct double_double value, double error)
{
    const double low = value.low + value.high * error;
    const double sum = value.high + low;
    value = (struct double_double){sum, low - (sum - value.high), value.exponent};
    double nearest = ldexp(value.high, value.exponent);
    if (nearest >= DBL_MIN)
        return nearest;
    /* A denormal has fewer bits, so the high part alone can be a tie. */
    double units = ldexp(value.high, value.exponent + DENORMAL_BITS);
    return ldexp(value.low < 0 ? ceil(units - 0.5) : round(units), -DENORMAL_BITS);
}
