/* Unsigned big integers, which hold the difference of any two doubles exactly, times a few small factors. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A difference of doubles spans 2099 bits. That leaves 205 for factors. */
#define BIGINT_LIMBS 72

struct bigint {
    uint32_t length; /* limbs in use; the top one is not zero */
    uint32_t limbs[BIGINT_LIMBS];
};

/* The smallest scale, not below 0, for which both a * 2^scale and b * 2^scale are whole. */
uint32_t vkhist_bigint_scale(double a, double b);

/* Sets `out` to (a - b) * 2^scale. Needs a >= b, and a scale that makes both whole. */
void vkhist_bigint_difference(struct bigint *out, double a, double b, uint32_t scale);

void vkhist_bigint_add(struct bigint *value, const struct bigint *other);
void vkhist_bigint_subtract(struct bigint *value, const struct bigint *smaller);
void vkhist_bigint_multiply(struct bigint *value, uint32_t factor);

/* The two have BIGINT_LIMBS - 1 limbs at most, together. */
struct bigint vkhist_bigint_product(const struct bigint *a, const struct bigint *b);
struct bigint vkhist_bigint_from(uint64_t value);

/* Returns a number with the sign of a - b. */
int vkhist_bigint_compare(const struct bigint *a, const struct bigint *b);

/* Returns the quotient and leaves the remainder in `value`. If the quotient is 2^63 or more, returns
 * UINT64_MAX and leaves `value` alone. `divisor` is not zero. */
uint64_t vkhist_bigint_divide(struct bigint *value, const struct bigint *divisor);

/* Leaves the quotient in `value`, and returns the remainder. */
uint32_t vkhist_bigint_divide_small(struct bigint *value, uint32_t divisor);

/* value / 2^scale, rounded up or down. */
double vkhist_bigint_to_double(const struct bigint *value, uint32_t scale, bool up);
