/* Settles the bins, once the samples' extremes are known: automatic ranges, whole widths for integers, and
 * edges at the decimals that a table's numbers are written in. */
#include "commands/count/job.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A decimal of so many digits is the shortest text of its double. */
#define EXACT_DIGITS DBL_DIG

/* A logarithmic edge is taken as a decimal of so many digits if it is within a rounding error of one. */
#define ROUND_DIGITS 10

/* Bins that hold now one integer and now two would show a comb where the samples have none. */
static void give_whole_width(vkhist_axis *axis, vkhist_range range)
{
    const double values = floor(range.hi) - ceil(range.lo) + 1;
    const double width = ceil(values / axis->bins);
    const double bins = ceil(values / width);
    if (fabs(range.lo) + fabs(range.hi) + width < 0x1p53)
        *axis = (vkhist_axis){(uint32_t)bins, axis->flags & ~VKHIST_CLOSED, ceil(range.lo) + 0.0,
                              ceil(range.lo) + bins * width, NULL};
}

static void set_range(struct job *job, const vkhist_stats *stats, uint32_t channel)
{
    const struct options *options = job->options;
    struct histograms *result = &job->result;
    vkhist_axis *axis = &result->axes[channel];
    const vkhist_range range = result->own_axes ? vkhist_auto_range(&stats[channel], 1, axis->flags)
                                                : vkhist_auto_range(stats, result->channels, axis->flags);
    *axis = (vkhist_axis){axis->bins, axis->flags & ~VKHIST_AUTO_RANGE, range.lo, range.hi, NULL};
    if (job->holds_integers && !options->bins_given && !options->ranges_given && !(axis->flags & VKHIST_LOG))
        give_whole_width(axis, range);
}

static double from_decimal(int64_t units, int exponent)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRId64 "e%d", units, exponent);
    return strtod(text, NULL);
}

/* Whether `value` is the double of a whole number of 10^exponent. */
static bool to_decimal(double value, int exponent, int64_t *units)
{
    const double near = value / pow(10, exponent);
    *units = fabs(near) < 0x1p62 ? llround(near) : 0;
    return from_decimal(*units, exponent) == value;
}

/* The edge between 0 and 1 at three tenths lies just above the double of 0.3, so a cell of 0.3 would be under
 * it. An edge that is a short decimal therefore moves to the double of that decimal. */
static bool move_even_edges(const vkhist_axis *axis, double *edges)
{
    const int exponent = (int)floor(log10(fmax(-axis->lo, axis->hi))) + 1 - EXACT_DIGITS;
    int64_t lo = 0;
    int64_t hi = 0;
    if (!to_decimal(axis->lo, exponent, &lo) || !to_decimal(axis->hi, exponent, &hi))
        return false;
    const int64_t bins = axis->bins;
    bool moved = false;
    for (int64_t k = 1; k < bins; k++) {
        const int64_t rest = (hi - lo) % bins * k;
        const double edge =
            rest % bins == 0 ? from_decimal(lo + (hi - lo) / bins * k + rest / bins, exponent) : edges[k];
        moved = moved || edge != edges[k];
        edges[k] = edge;
    }
    return moved;
}

static bool move_logarithmic_edges(const vkhist_axis *axis, double *edges)
{
    bool moved = false;
    for (uint32_t k = 1; k < axis->bins; k++) {
        char text[48];
        snprintf(text, sizeof text, "%.*g", ROUND_DIGITS, edges[k]);
        const double round = strtod(text, NULL);
        if (round != edges[k] && fabs(round - edges[k]) <= 2 * DBL_EPSILON * round) {
            edges[k] = round;
            moved = true;
        }
    }
    return moved;
}

static bool use_decimal_edges(struct histograms *result, uint32_t channel)
{
    const vkhist_axis *axis = &result->axes[channel];
    if (!histograms_find_edges(result, channel))
        return false;
    double *edges = result->edges[channel];
    if (!(axis->flags & VKHIST_LOG ? move_logarithmic_edges : move_even_edges)(axis, edges))
        return true;
    /* Bins that are finer than the doubles keep the axis's own edges. */
    for (uint32_t k = 0; k < axis->bins; k++) {
        if (edges[k] >= edges[k + 1])
            return histograms_find_edges(result, channel);
    }
    result->has_moved_edges[channel] = true;
    return true;
}

bool settle_bins(struct job *job, const vkhist_stats *stats)
{
    struct histograms *result = &job->result;
    for (uint32_t channel = 0; channel < result->channels; channel++) {
        if (channel >= distinct_axes(result))
            result->axes[channel] = result->axes[0];
        else if (result->axes[channel].flags & VKHIST_AUTO_RANGE)
            set_range(job, stats, channel);
    }
    bool settled = true;
    for (uint32_t channel = 0;
         job->first.is_table && !job->options->edges_given && channel < distinct_axes(result); channel++)
        settled = settled && use_decimal_edges(result, channel);
    return settled;
}
