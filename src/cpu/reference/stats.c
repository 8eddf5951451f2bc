#include "cpu/reference/stats.h"

#include "base/numbers.h"
#include "cpu/reference/values.h"
#include "results/stats.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* No double overflows when it loses this much. */
#define MAX_PIVOT 1e290

/* Blocks with larger values are summed at a smaller scale. */
#define MAX_UNSCALED 1e150

/* Values take turns in so many sums and extremes, so that no step waits for the one before. */
#define LANES 2

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

/* The mean is not finite if any value is not, or if the sum overflows. `count` is a multiple of LANES. */
static vkhist_stats first_pass(const double *values, size_t count, double pivot, double scale)
{
    double least[LANES] = {INFINITY, INFINITY};
    double most[LANES] = {-INFINITY, -INFINITY};
    double sums[LANES] = {0};
    for (size_t i = 0; i < count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            least[lane] = lesser(least[lane], values[i + lane]);
            most[lane] = most[lane] > values[i + lane] ? most[lane] : values[i + lane];
            sums[lane] += (values[i + lane] - pivot) * scale;
        }
    }
    return (vkhist_stats){.count = count,
                          .min = lesser(least[0], least[1]),
                          .max = -lesser(-most[0], -most[1]),
                          .mean = (sums[0] + sums[1]) / (double)count / scale};
}

static double variance_of(const double *values, double pivot, double scale, const vkhist_stats *block)
{
    double squares[LANES] = {0};
    for (size_t i = 0; i < block->count; i += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            const double distance = values[i + lane] - pivot - block->mean;
            squares[lane] += distance * scale * distance;
        }
    }
    return (squares[0] + squares[1]) / (double)block->count / scale;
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

static void start_at(struct running_stats *running, double first)
{
    if (running->stats.count == 0)
        running->pivot = fabs(first) < MAX_PIVOT ? first : 0;
}

/* Returns false, and adds nothing, if a value is not finite. */
static bool add_pairs(struct running_stats *running, const double *values, size_t count)
{
    if (count == 0)
        return true;
    start_at(running, values[0]);
    double scale = 1;
    vkhist_stats block = first_pass(values, count, running->pivot, scale);
    if (fmax(-block.min, block.max) > MAX_UNSCALED) {
        scale = 1.0 / BLOCK_PIXELS;
        block = first_pass(values, count, running->pivot, scale);
    }
    if (!isfinite(block.mean))
        return false;
    block.variance = variance_of(values, running->pivot, scale, &block);
    block.least_positive = least_positive_of(values, &block);
    vkhist_stats_merge(&running->stats, &block);
    return true;
}

static void add_one(struct running_stats *running, double x)
{
    start_at(running, x);
    if (isfinite(x))
        vkhist_stats_merge(&running->stats, &(vkhist_stats){1, x, x, fmax(x, 0), x - running->pivot, 0});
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

void vkhist_running_stats_add(struct running_stats *running, double *values, size_t count)
{
    if (!add_pairs(running, values, count - count % LANES)) {
        count = keep_finite(values, count);
        add_pairs(running, values, count - count % LANES);
    }
    if (count % LANES != 0)
        add_one(running, values[count - 1]);
}

vkhist_stats vkhist_running_stats_result(const struct running_stats *running)
{
    vkhist_stats stats = running->stats;
    stats.mean += stats.count != 0 ? running->pivot : 0;
    /* -0 becomes 0, as on a device. */
    stats.min += 0.0;
    stats.max += 0.0;
    return stats;
}
