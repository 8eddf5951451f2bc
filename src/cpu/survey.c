#include "cpu/survey.h"

#include "cpu/values.h"
#include "results/moments.h"

#include <math.h>

/* No double overflows when it loses this much. */
#define MAX_PIVOT 1e290

/* Blocks with larger values are summed at a smaller scale. */
#define MAX_UNSCALED 1e150

static void add_moments(vkhist_stats *block, const double *distances)
{
    const double count = (double)block->count;
    const double scale = fmax(-block->min, block->max) > MAX_UNSCALED ? 1.0 / BLOCK_PIXELS : 1;
    double sum = 0;
    for (size_t i = 0; i < block->count; i++)
        sum += distances[i] * scale;
    block->mean = sum / count / scale;
    double squares = 0;
    for (size_t i = 0; i < block->count; i++)
        squares += (distances[i] - block->mean) * scale * (distances[i] - block->mean);
    block->variance = squares / count / scale;
}

void vkhist_survey_add(struct survey *survey, const double *values, size_t count)
{
    double distances[BLOCK_PIXELS];
    vkhist_stats block = {.min = INFINITY, .max = -INFINITY, .least_positive = INFINITY};
    for (size_t i = 0; i < count; i++) {
        const double x = values[i];
        if (!isfinite(x))
            continue;
        if (survey->stats.count + block.count == 0 && fabs(x) < MAX_PIVOT)
            survey->pivot = x;
        distances[block.count++] = x - survey->pivot;
        block.min = x < block.min ? x : block.min;
        block.max = x > block.max ? x : block.max;
        const double if_positive = x > 0 ? x : INFINITY;
        block.least_positive = if_positive < block.least_positive ? if_positive : block.least_positive;
    }
    if (block.count == 0)
        return;
    block.least_positive = block.max > 0 ? block.least_positive : 0;
    add_moments(&block, distances);
    vkhist_stats_merge(&survey->stats, &block);
}

vkhist_stats vkhist_survey_result(const struct survey *survey)
{
    vkhist_stats stats = survey->stats;
    stats.mean += survey->pivot;
    /* -0 becomes 0, as on a device. */
    stats.min += 0.0;
    stats.max += 0.0;
    return stats;
}
