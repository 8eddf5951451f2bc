/* Exact sums of weights, in superaccumulators. Integer addition has no order, so neither threads nor devices
 * change a bit of them. */
#pragma once

#include "base/pool.h"
#include "desc/types.h"
#include "desc/view.h"

/* The powers of two that some weights span. */
struct exponents {
    int lowest, highest;
    bool has_non_finite;
};

/* Reads all the view's weights, if they are floats. */
struct exponents vkhist_find_exponents(struct pool *pool, struct type type, const struct view *view,
                                       const void *weights);

/* A counter's limbs: those of its sum, those of its squares, and then its counts of weights that are not
 * finite. They span only the exponents in use, since all of a double's would take 1600 bytes. */
struct sums_format {
    struct type weights;
    int bottom; /* the exponent of the sum's lowest bit */
    uint32_t sum_limbs, square_limbs, limbs;
};

struct sums_format vkhist_sums_format(struct type weights, struct exponents exponents);

/* Limbs add up with no carry, those of several threads too, for up to so many weights. */
#define MAX_UNCARRIED_WEIGHTS (1 << 28)

/* Adds up to BLOCK_PIXELS weights, each to the counter at limbs + key * format->limbs. */
void vkhist_sums_add_weights(const struct sums_format *format, const unsigned char *weights,
                             const uint32_t *keys, size_t count, int64_t *limbs);

/* These take one counter. The second rounds once, and leaves the limbs at zero. */
void vkhist_sums_carry(const struct sums_format *format, int64_t *limbs);
vkhist_sums vkhist_sums_take(const struct sums_format *format, int64_t *limbs);
