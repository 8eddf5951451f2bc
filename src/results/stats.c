#include "results/stats.h"

#include "base/double_double.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* sum * part / whole */
static struct sum share_of_sum(struct sum sum, double part, double whole)
{
    const double share = part / whole;
    const double share_low = fma(-share, whole, part) / whole;
    const double high = sum.high * share;
    return two_sum(high, fma(sum.high, share, -high) + (sum.high * share_low + sum.low * share));
}

/* Chan, Golub and LeVeque's update, divided through by the count so that nothing overflows early. The mean
 * moves from that of the larger set, which is the shorter way. */
void vkhist_stats_merge(vkhist_stats *total, const vkhist_stats *part)
{
    const vkhist_stats larger = total->count >= part->count ? *total : *part;
    const vkhist_stats smaller = total->count >= part->count ? *part : *total;
    if (smaller.count == 0) {
        *total = larger.count == 0 ? *part : larger;
        return;
    }
    const uint64_t count = larger.count + smaller.count;
    const double most = (double)larger.count / (double)count;
    const double rest = (double)smaller.count / (double)count;
    const struct sum apart = two_sum(smaller.mean, -larger.mean);
    const struct sum step = two_sum(apart.high, apart.low + (smaller.mean_low - larger.mean_low));
    const bool both_positive = larger.least_positive != 0 && smaller.least_positive != 0;
    *total = (vkhist_stats){
        .count = count,
        .min = fmin(larger.min, smaller.min),
        .max = fmax(larger.max, smaller.max),
        .least_positive = (both_positive ? fmin : fmax)(larger.least_positive, smaller.least_positive),
        .mean = larger.mean * most + smaller.mean * rest,
        .variance = INFINITY,
    };
    if (!isfinite(step.high))
        return;
    const struct sum shift = share_of_sum(step, (double)smaller.count, (double)count);
    const struct sum moved = two_sum(larger.mean, shift.high);
    const struct sum mean = two_sum(moved.high, moved.low + (larger.mean_low + shift.low));
    total->mean = mean.high;
    total->mean_low = mean.low;
    total->variance =
        larger.variance * most + smaller.variance * rest + step.high * most * (step.high * rest);
}

/* value + 0.5, rounded up, but finite. */
static double half_above(double value)
{
    double sum = value + 0.5;
    double lost = fabs(value) >= 0.5 ? 0.5 - (sum - value) : value - (sum - 0.5);
    return fmin(lost > 0 ? nextafter(sum, INFINITY) : sum, DBL_MAX);
}

vkhist_range vkhist_stats_range(const vkhist_stats *stats, uint32_t flags)
{
    if (flags & VKHIST_LOG) {
        if (stats->least_positive == 0)
            return (vkhist_range){1, 10};
        if (stats->least_positive < stats->max)
            return (vkhist_range){stats->least_positive, stats->max};
        double half = stats->max / 2;
        half = 2 * half > stats->max ? nextafter(half, 0) : half;
        return (vkhist_range){half > 0 ? half : stats->max, fmin(2 * stats->max, DBL_MAX)};
    }
    if (stats->count == 0)
        return (vkhist_range){0, 1};
    if (stats->min < stats->max)
        return (vkhist_range){stats->min, stats->max};
    return (vkhist_range){0 - half_above(-stats->min), half_above(stats->max)};
}
