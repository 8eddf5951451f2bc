#include "commands/selftest/outcome.h"

#include "common/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Stops. The device meters in f32. */
#define EXPOSURE_TOLERANCE 1e-3

struct verdict wrong(const char *format, ...)
{
    struct verdict verdict = {.outcome = WRONG};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict.why, sizeof verdict.why, format, arguments);
    va_end(arguments);
    return verdict;
}

bool outcome_create(struct outcome *outcome, const struct check *check, const vkhist_info *info,
                    vkhist_arrays inputs)
{
    *outcome = (struct outcome){.info = *info, .arrays = inputs};
    /* Of an operation, the exposure or the picture is compared, and not the counts behind it. */
    vkhist_info compared = *info;
    compared.histograms = check->desc.operation == VKHIST_COUNT_ONLY ? info->histograms : 0;
    const bool draws = check->desc.operation == VKHIST_DRAW_WAVEFORM;
    outcome->pixels_size = draws             ? (size_t)4 * SCOPE_WIDTH * SCOPE_HEIGHT
                           : check->corrects ? inputs.samples_size
                                             : 0;
    outcome->pixels = outcome->pixels_size ? calloc(outcome->pixels_size, 1) : NULL;
    outcome->tolerance = draws;
    return results_allocate(&outcome->arrays, &compared, check->desc.weights) &&
           (outcome->pixels || outcome->pixels_size == 0);
}

void outcome_free(struct outcome *outcome)
{
    results_free(&outcome->arrays);
    free(outcome->pixels);
}

/* Returns `size` if they are equal. */
static size_t first_difference(const void *a, const void *b, size_t size)
{
    size_t at = 0;
    while (at < size && ((const char *)a)[at] == ((const char *)b)[at])
        at++;
    return at;
}

static bool stats_agree(const vkhist_stats *got, const vkhist_stats *expected)
{
    return got->count == expected->count && got->min == expected->min && got->max == expected->max &&
           got->least_positive == expected->least_positive &&
           fabs(got->mean - expected->mean) <= 1e-12 * fmax(-expected->min, expected->max) &&
           fabs(got->variance - expected->variance) <= 1e-9 * expected->variance;
}

struct verdict outcome_compare(const struct outcome *got, const struct outcome *expected)
{
    const vkhist_arrays *is = &got->arrays;
    const vkhist_arrays *should = &expected->arrays;
    const size_t bins = expected->info.bins;
    size_t at = first_difference(is->counts, should->counts, should->counts_size) / sizeof *is->counts;
    if (at < should->counts_size / sizeof *is->counts)
        return wrong("bin %zu of histogram %zu is %" PRIu64 ", not %" PRIu64, at % bins, at / bins,
                     is->counts[at], should->counts[at]);
    at = first_difference(is->outside, should->outside, should->outside_size);
    if (at < should->outside_size)
        return wrong("histogram %zu has other counts below, above or of NaN", at / sizeof *is->outside);
    at = first_difference(is->sums, should->sums, should->sums_size) / sizeof *is->sums;
    if (at < should->sums_size / sizeof *is->sums)
        return wrong("bin %zu has the sums %.17g and %.17g, not %.17g and %.17g", at, is->sums[at].sumw,
                     is->sums[at].sumw2, should->sums[at].sumw, should->sums[at].sumw2);
    for (size_t i = 0; i < expected->info.stats; i++) {
        if (!stats_agree(&is->stats[i], &should->stats[i]))
            return wrong("the statistics of channel %zu differ", i);
    }
    if (!(fabsf(got->exposure.adapted - expected->exposure.adapted) <= EXPOSURE_TOLERANCE) ||
        got->exposure.frames != expected->exposure.frames)
        return wrong("the exposure is at %g stops, not %g", got->exposure.adapted,
                     expected->exposure.adapted);
    for (at = 0; at < expected->pixels_size; at++) {
        if (abs(got->pixels[at] - expected->pixels[at]) > expected->tolerance)
            return wrong("byte %zu of the picture is %d, not %d", at, got->pixels[at], expected->pixels[at]);
    }
    return (struct verdict){.outcome = PASSED};
}
