#include "results/stats.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* Chan, Golub and LeVeque's update, divided through by the count so that nothing overflows early. */
void vkhist_stats_merge(vkhist_stats *total, const vkhist_stats *part)
{
    if (total->count == 0 || part->count == 0) {
        *total = total->count == 0 ? *part : *total;
        return;
    }
    const uint64_t count = total->count + part->count;
    const double old_share = (double)total->count / (double)count;
    const double new_share = (double)part->count / (double)count;
    const double step = part->mean - total->mean;
    const bool both_positive = total->least_positive != 0 && part->least_positive != 0;
    *total = (vkhist_stats){
        .count = count,
        .min = fmin(total->min, part->min),
        .max = fmax(total->max, part->max),
        .least_positive = (both_positive ? fmin : fmax)(total->least_positive, part->least_positive),
        .mean = isfinite(step) ? total->mean + step * new_share
                               : total->mean * old_share + part->mean * new_share,
        .variance =
            total->variance * old_share + part->variance * new_share + step * old_share * (step * new_share),
    };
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
