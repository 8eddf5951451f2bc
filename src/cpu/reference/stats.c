#include "cpu/reference/stats.h"

#include "base/double_double.h"
#include "base/numbers.h"
#include "cpu/reference/values.h"
#include "results/stats.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A block with larger values is summed at a scale of 2^-SHRINK_BITS, where no sum of squares overflows. */
#define MAX_UNSCALED 1e150
#define SHRINK_BITS 530

/* Values take turns in so many sums and extremes, so that no step waits for the one before. */
#define LANES 2

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* The sum is compensated, so that samples which cancel lose nothing. The mean is not finite if any value is
 * not, or if the sum overflows. `count` is a multiple of LANES. */
static vkhist_stats first_pass(const double *values, size_t count, double scale)
{
    double least[LANES] = {INFINITY, INFINITY};
    double most[LANES] = {-INFINITY, -INFINITY};
    double sums[LANES] = {0};
    double lost[LANES] = {0};
    for (size_t i = 0; i < count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            least[lane] = lesser(least[lane], values[i + lane]);
            most[lane] = most[lane] > values[i + lane] ? most[lane] : values[i + lane];
            const struct sum sum = two_sum(sums[lane], values[i + lane] * scale);
            sums[lane] = sum.high;
            lost[lane] += sum.low;
        }
    }
    const struct sum sum = two_sum(sums[0], sums[1]);
    const double near = sum.high / (double)count;
    const double rest = fma(-near, (double)count, sum.high) + (sum.low + lost[0] + lost[1]);
    const struct sum mean = two_sum(near, rest / (double)count);
    return (vkhist_stats){.count = count,
                          .min = lesser(least[0], least[1]),
                          .max = -lesser(-most[0], -most[1]),
                          .mean = mean.high,
                          .mean_low = mean.low};
}

static double variance_of(const double *values, double scale, const vkhist_stats *block)
{
    double squares[LANES] = {0};
    for (size_t i = 0; i < block->count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            const double distance = values[i + lane] * scale - block->mean - block->mean_low;
            squares[lane] += distance * distance;
        }
    }
    return (squares[0] + squares[1]) / (double)block->count / scale / scale;
}

/* As bits less one, the positive values come first. That needs no branch on the sign. */
static double least_positive_of(const double *values, const vkhist_stats *block)
{
    if (block->min > 0 || block->max <= 0)
        return fmax(block->min, 0);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < block->count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        least = min_u64(least, bits - 1);
    }
    double value = 0;
    memcpy(&value, &(uint64_t){least + 1}, sizeof value);
    return value;
}

/* Returns false, and adds nothing, if a value is not finite. */
static bool add_even_count(vkhist_stats *stats, const double *values, size_t count)
{
    if (count == 0)
        return true;
    double scale = 1;
    vkhist_stats block = first_pass(values, count, scale);
    if (fmax(-block.min, block.max) > MAX_UNSCALED) {
        scale = ldexp(1, -SHRINK_BITS);
        block = first_pass(values, count, scale);
    }
    if (!isfinite(block.mean))
        return false;
    block.variance = variance_of(values, scale, &block);
    block.least_positive = least_positive_of(values, &block);
    block.mean /= scale;
    block.mean_low /= scale;
    vkhist_stats_merge(stats, &block);
    return true;
}

/* Returns how many are left. */
static size_t keep_finite(double *values, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        values[kept] = values[i];
        kept += isfinite(values[i]) != 0;
    }
    return kept;
}

void vkhist_stats_add(vkhist_stats *stats, double *values, size_t count)
{
    if (!add_even_count(stats, values, count - count % LANES)) {
        count = keep_finite(values, count);
        add_even_count(stats, values, count - count % LANES);
    }
    if (count % LANES != 0 && isfinite(values[count - 1])) {
        const double last = values[count - 1] + 0.0;
        vkhist_stats_merge(stats, &(vkhist_stats){1, last, last, fmax(last, 0), .mean = last});
    }
    /* -0 becomes 0, as on a device. */
    stats->min += 0.0;
    stats->max += 0.0;
}
