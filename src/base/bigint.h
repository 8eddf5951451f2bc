/* Unsigned integers wide enough to hold the difference of any two doubles exactly, with room to multiply. */
#ifndef VKHIST_BASE_BIGINT_H
#define VKHIST_BASE_BIGINT_H

#include <stdbool.h>
#include <stdint.h>

/* A difference of doubles spans 2099 bits. That leaves 205 for factors. */
#define WIDE_LIMBS 72

struct wide {
    uint32_t length; /* limbs in use; the top one is not zero */
    uint32_t limbs[WIDE_LIMBS];
};

/* The smallest scale, not below 0, for which both a * 2^scale and b * 2^scale are whole. */
uint32_t vkhist_wide_scale(double a, double b);

/* Sets `out` to (a - b) * 2^scale. Needs a >= b, and a scale that makes both whole. */
void vkhist_wide_difference(struct wide *out, double a, double b, uint32_t scale);

void vkhist_wide_add(struct wide *value, const struct wide *other);
void vkhist_wide_subtract(struct wide *value, const struct wide *smaller);
void vkhist_wide_multiply(struct wide *value, uint32_t factor);

/* The two have WIDE_LIMBS - 1 limbs at most, together. */
struct wide vkhist_wide_product(const struct wide *a, const struct wide *b);
struct wide vkhist_wide_from(uint64_t value);

/* Returns a number with the sign of a - b. */
int vkhist_wide_compare(const struct wide *a, const struct wide *b);

/* Returns the quotient and leaves the remainder in `value`. If the quotient is 2^63 or more, returns
 * UINT64_MAX and leaves `value` alone. `divisor` is not zero. */
uint64_t vkhist_wide_divide(struct wide *value, const struct wide *divisor);

/* Leaves the quotient in `value`, and returns the remainder. */
uint32_t vkhist_wide_divide_small(struct wide *value, uint32_t divisor);

/* value / 2^scale, rounded up or down. */
double vkhist_wide_to_double(const struct wide *value, uint32_t scale, bool up);

#endif
