/* Double-double arithmetic (Dekker's). Powers are positive, with an exponent apart so that none overflows. */
#pragma once

#include <stdint.h>

/* high + low, where low is what rounding took from high. */
struct sum {
    double high, low;
};

/* Knuth's: it is exact. */
static inline struct sum two_sum(double a, double b)
{
    const double high = a + b;
    const double taken = high - a;
    return (struct sum){high, (a - (high - taken)) + (b - taken)};
}

/* (high + low) * 2^exponent, where high is near 1. */
struct double_double {
    double high, low;
    int exponent;
};

struct double_double vkhist_dd_from(double value);
struct double_double vkhist_dd_product(struct double_double a, struct double_double b);
struct double_double vkhist_dd_power(struct double_double base, uint32_t exponent);

/* target / value - 1, for a value that is near the target. */
double vkhist_dd_shortfall(struct double_double value, double target);

/* The double that is nearest to value * (1 + error), for a tiny error. */
double vkhist_dd_nearest(struct double_double value, double error);
