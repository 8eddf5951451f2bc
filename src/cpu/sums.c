#include "cpu/sums.h"

#include "base/numbers.h"
#include "cpu/reference/values.h"
#include "policy/cpu.h"

#include <float.h>
#include <limits.h>
#include <math.h>

/* A limb is a digit of so many bits, and has the rest of its 64 for carries and a sign. */
#define DIGIT_BITS 32

/* The counts after a counter's sums. */
enum {
    PLUS_INFINITY,
    MINUS_INFINITY,
    NOT_A_NUMBER,
    NON_FINITE_KINDS
};

#define LEAST_EXPONENT (DBL_MIN_EXP - DBL_MANT_DIG)

/* The size of a finite weight is mantissa * 2^exponent. */
struct weight_parts {
    uint64_t mantissa;
    int exponent;
};

static int mantissa_bits(struct type weights)
{
    return !is_float(weights) ? 32 : is_double(weights) ? DBL_MANT_DIG : FLT_MANT_DIG;
}

static struct weight_parts parts_of(double weight, struct type weights)
{
    if (!is_float(weights))
        return (struct weight_parts){(uint64_t)(int64_t)weight, 0};
    uint64_t bits = 0;
    memcpy(&bits, &weight, sizeof bits);
    const uint64_t one = UINT64_C(1) << (DBL_MANT_DIG - 1);
    const int field = (int)(bits / one & 0x7ff);
    const int unused = DBL_MANT_DIG - mantissa_bits(weights);
    return (struct weight_parts){(bits % one + (field ? one : 0)) >> unused,
                                 (field ? field - 1 : 0) + LEAST_EXPONENT + unused};
}

struct exponent_search {
    struct type type;
    const struct view *view;
    const unsigned char *weights;
    struct part_limits part;
    struct exponents found[MAX_THREADS];
};

static struct exponents both(struct exponents a, struct exponents b)
{
    return (struct exponents){a.lowest < b.lowest ? a.lowest : b.lowest,
                              a.highest > b.highest ? a.highest : b.highest,
                              a.has_non_finite || b.has_non_finite};
}

static struct exponents with_row(struct exponents found, struct type type, const unsigned char *row,
                                 size_t width)
{
    for (size_t start = 0; start < width; start += BLOCK_PIXELS) {
        const size_t count = min_u64(width - start, BLOCK_PIXELS);
        double values[BLOCK_PIXELS];
        vkhist_read_values(type, row + start * type.size, type.size, count, values);
        for (size_t i = 0; i < count; i++) {
            const int exponent = parts_of(values[i], type).exponent;
            if (!isfinite(values[i]))
                found.has_non_finite = true;
            else if (values[i] != 0)
                found = both(found, (struct exponents){exponent, exponent, false});
        }
    }
    return found;
}

static void search_part(void *data, uint32_t worker, uint32_t task)
{
    struct exponent_search *search = data;
    const struct view part = vkhist_part_at(search->view, search->part, task);
    struct exponents found = search->found[worker];
    for (uint64_t at[DIMENSIONS] = {0}; at[IMAGES] < part.size[IMAGES]; at[IMAGES]++) {
        for (at[DOWN] = 0; at[DOWN] < part.size[DOWN]; at[DOWN]++)
            found = with_row(found, search->type, search->weights + offset_in(&part.planes[WEIGHTS], at),
                             (size_t)part.size[ACROSS]);
    }
    search->found[worker] = found;
}

struct exponents vkhist_find_exponents(struct pool *pool, struct type type, const struct view *view,
                                       const void *weights)
{
    if (!is_float(type))
        return (struct exponents){0};
    struct exponent_search search = {type, view, weights, .part = vkhist_even_parts(view_pixels(view))};
    for (size_t i = 0; i < MAX_THREADS; i++)
        search.found[i] = (struct exponents){INT_MAX, INT_MIN, false};
    const uint32_t workers = vkhist_pool_run(
        pool, (struct loop){search_part, &search, (uint32_t)vkhist_part_count(view, search.part),
                            vkhist_workers_for((double)view_pixels(view), pool->size), NULL});
    for (size_t i = 1; i < workers; i++)
        search.found[0] = both(search.found[0], search.found[i]);
    return search.found[0];
}

/* A term reaches three limbs from its lowest bit. The top limb keeps its carries: room for 2^62 terms. */
struct sums_format vkhist_sums_format(struct type weights, struct exponents exponents)
{
    const bool is_empty = exponents.lowest > exponents.highest;
    const uint32_t span = is_empty ? 0 : (uint32_t)(exponents.highest - exponents.lowest);
    struct sums_format format = {.weights = weights,
                                 .bottom = is_empty ? 0 : exponents.lowest,
                                 .sum_limbs = span / DIGIT_BITS + 4,
                                 .square_limbs = 2 * span / DIGIT_BITS + (is_double(weights) ? 6 : 4)};
    format.limbs = format.sum_limbs + format.square_limbs + (exponents.has_non_finite ? NON_FINITE_KINDS : 0);
    return format;
}

/* Adds sign * term * 2^position. */
static inline void deposit(int64_t *limbs, int64_t sign, uint64_t term, uint32_t position)
{
    const uint32_t shift = position % DIGIT_BITS;
    const uint64_t upper = term >> (DIGIT_BITS - shift);
    limbs += position / DIGIT_BITS;
    limbs[0] += sign * (uint32_t)(term << shift);
    limbs[1] += sign * (uint32_t)upper;
    limbs[2] += sign * (uint32_t)(upper >> DIGIT_BITS);
}

void vkhist_sums_add_weights(const struct sums_format *format, const unsigned char *weights,
                             const uint32_t *keys, size_t count, int64_t *limbs)
{
    const struct sums_format own = *format;
    double values[BLOCK_PIXELS];
    vkhist_read_values(own.weights, weights, own.weights.size, count, values);
    for (size_t i = 0; i < count; i++) {
        const double weight = values[i];
        int64_t *sum = limbs + (size_t)keys[i] * own.limbs;
        int64_t *squares = sum + own.sum_limbs;
        if (!isfinite(weight)) {
            squares[own.square_limbs + (isnan(weight) ? NOT_A_NUMBER : weight < 0 ? MINUS_INFINITY : 0U)]++;
            continue;
        }
        const struct weight_parts parts = parts_of(weight, own.weights);
        const uint32_t position = parts.mantissa == 0 ? 0 : (uint32_t)(parts.exponent - own.bottom);
        const uint64_t low = (uint32_t)parts.mantissa;
        const uint64_t high = parts.mantissa >> DIGIT_BITS;
        deposit(sum, 1 - 2 * (weight < 0), parts.mantissa, position);
        deposit(squares, 1, low * low, 2 * position);
        if (is_double(own.weights)) {
            deposit(squares + 1, 1, 2 * low * high, 2 * position);
            deposit(squares + 2, 1, high * high, 2 * position);
        }
    }
}

/* Leaves a digit in each limb but the top one. */
static void carry(int64_t *limbs, uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        const int64_t digit = (uint32_t)limbs[i];
        limbs[i + 1] += (limbs[i] - digit) / (INT64_C(1) << DIGIT_BITS);
        limbs[i] = digit;
    }
}

void vkhist_sums_carry(const struct sums_format *format, int64_t *limbs)
{
    carry(limbs, format->sum_limbs);
    carry(limbs + format->sum_limbs, format->square_limbs);
}

/* The nearest double to limbs that are carried and not negative, and the even one from halfway. */
static double rounded(const int64_t *limbs, uint32_t count, int bottom)
{
    /* The top 62 bits or more, of which the lowest is set if any under it is. */
    uint64_t top = (uint64_t)limbs[count - 1];
    int exponent = bottom + DIGIT_BITS * (int)(count - 1);
    for (const int64_t *limb = limbs + count - 1; limb-- != limbs;) {
        const int room = top == 0 ? DIGIT_BITS : 62 - ilogb((double)top);
        const int taken = room < 0 ? 0 : room < DIGIT_BITS ? room : DIGIT_BITS;
        const uint64_t digit = (uint64_t)*limb;
        top = top << taken | digit >> (DIGIT_BITS - taken) | ((uint32_t)(digit << taken) != 0);
        exponent -= taken;
    }
    /* A denormal has fewer bits, and must not be rounded twice. */
    const int excess = LEAST_EXPONENT - exponent;
    if (excess > 0 && ldexp((double)top, exponent) <= DBL_MIN) {
        if (excess >= 64)
            return 0;
        const uint64_t half = UINT64_C(1) << (excess - 1);
        return ldexp((double)((top + half - 1 + (top >> excess & 1)) >> excess), LEAST_EXPONENT);
    }
    return ldexp((double)top, exponent);
}

vkhist_sums vkhist_sums_take(const struct sums_format *format, int64_t *limbs)
{
    const int64_t *squares = limbs + format->sum_limbs;
    vkhist_sums_carry(format, limbs);
    const bool is_negative = limbs[format->sum_limbs - 1] < 0;
    for (uint32_t i = 0; is_negative && i < format->sum_limbs; i++)
        limbs[i] = -limbs[i];
    carry(limbs, format->sum_limbs);
    vkhist_sums sums = {0};
    if (is_float(format->weights)) {
        sums.sumw = (is_negative ? -1 : 1) * rounded(limbs, format->sum_limbs, format->bottom);
        sums.sumw2 = rounded(squares, format->square_limbs, 2 * format->bottom);
    }
    for (size_t i = 0; !is_float(format->weights) && i < 2; i++) {
        sums.exact_sumw[i] = (uint64_t)limbs[2 * i] + ((uint64_t)limbs[2 * i + 1] << DIGIT_BITS);
        sums.exact_sumw2[i] = (uint64_t)squares[2 * i] + ((uint64_t)squares[2 * i + 1] << DIGIT_BITS);
    }
    const int64_t *seen = squares + format->square_limbs;
    if (seen != limbs + format->limbs &&
        (seen[PLUS_INFINITY] || seen[MINUS_INFINITY] || seen[NOT_A_NUMBER])) {
        const bool is_nan = seen[NOT_A_NUMBER] || (seen[PLUS_INFINITY] && seen[MINUS_INFINITY]);
        sums.sumw = is_nan ? NAN : seen[PLUS_INFINITY] ? INFINITY : -INFINITY;
        sums.sumw2 = seen[NOT_A_NUMBER] ? NAN : INFINITY;
    }
    memset(limbs, 0, format->limbs * sizeof *limbs);
    return sums;
}
