/* Positive numbers with twice a double's precision, and an exponent that does not overflow. */
#ifndef VKHIST_BASE_DOUBLE_DOUBLE_H
#define VKHIST_BASE_DOUBLE_DOUBLE_H

#include <stdint.h>

/* (high + low) * 2^exponent, where high is near 1. */
struct twofold {
    double high, low;
    int exponent;
};

struct twofold vkhist_twofold_from(double value);
struct twofold vkhist_twofold_product(struct twofold a, struct twofold b);
struct twofold vkhist_twofold_power(struct twofold base, uint32_t exponent);

/* target / value - 1, for a value that is near the target. */
double vkhist_twofold_shortfall(struct twofold value, double target);

double vkhist_twofold_nearest(struct twofold value);

#endif
