/* Positive numbers with over 350 bits of precision and any exponent, for comparing powers of doubles. */
#pragma once

#include "base/bigint.h"

/* mantissa * 2^(32 * dropped) */
struct bigfloat {
    struct bigint mantissa;
    uint64_t dropped;
};

/* a + b, in units of the least double. Both are positive. */
struct bigfloat vkhist_bigfloat_sum(double a, double b);

/* factor * base^exponent, rounded down. `factor` is NULL for 1. */
struct bigfloat vkhist_bigfloat_power(const struct bigfloat *factor, struct bigfloat base, uint32_t exponent);

bool vkhist_bigfloat_less(const struct bigfloat *a, const struct bigfloat *b);
