/* The sizes of the exact sums behind weights and statistics. */
#ifndef VKHIST_INTERFACE_SUMS_H
#define VKHIST_INTERFACE_SUMS_H

#include "interface/load.h"

/* An exact sum is a superaccumulator: signed 32-bit limbs, LIMB_BITS apart, and enough of them for 2^63
 * terms. Float sums start at 2^FLOAT_BOTTOM, so that one limb spans the weights from 2^-20 to 16; squares
 * start at its square. */
#define LIMB_BITS 24
#define FLOAT_BOTTOM (-163)
#define DOUBLE_BOTTOM (-1074)
#define SUM_LIMBS(kind, size) ((kind) != KIND_FLOAT ? 4U : (size) == 8 ? 91U : 15U)
#define SQUARE_LIMBS(kind, size) ((kind) != KIND_FLOAT ? 5U : (size) == 8 ? 178U : 27U)

/* A counter's weights: the limbs of both sums, then a word that notes weights that are not finite. */
#define WEIGHT_WORDS(kind) (SUM_LIMBS(kind, 4) + SQUARE_LIMBS(kind, 4) + 1)

/* In shared memory a counter has its count, and only a window of the limbs: so many of the sum, and twice as
 * many of the squares. */
#define WINDOW_LIMBS(kind) ((kind) == KIND_FLOAT ? 4U : 2U)
#define WINDOW_WORDS(kind) (1 + 3 * WINDOW_LIMBS(kind))

/* Weights of up to 16 bits need no limbs there. A counter has a word for each of their bytes, the first of
 * which also has its count; and one for each 16 bits of their squares. */
#define SMALL_WEIGHT_WORDS(size, has_squares) ((has_squares) ? 2 * (size) : (size))

/* Shared words in which weighted samples are sorted: two for each, two for each bucket, and a cursor. */
#define SORT_WORDS(invocations, buckets) (2 * LOAD_PIXELS * (invocations) + 2 * (buckets) + 1)

/* Shared words in which their drain lists its work: a cost for each bucket, two for each invocation's span,
 * and a cursor. */
#define LIST_WORDS(invocations, buckets) ((buckets) + 2 * (invocations) + 1)

/* The state behind a vkhist_stats: the latest and the kept value of three extremes, then the limbs of the
 * count, the sum and the sum of squares. */
#define EXTREMES 3
#define COUNT_LIMBS 3
#define MOMENT_LIMBS(kind, size) (COUNT_LIMBS + SUM_LIMBS(kind, size) + SQUARE_LIMBS(kind, size))
#define STATS_STATE_WORDS(kind, size) (4 * EXTREMES + MOMENT_LIMBS(kind, size))

/* Words in the public structs that the sums are rounded into. */
#define RANGE_WORDS 4
#define STATS_WORDS 14
#define SUMS_WORDS 12

#endif
