#include "commands/picture/target.h"

#include "commands/picture/window.h"
#include "common/report.h"

#include <stdlib.h>

/* A target that has no codes keeps its values where the output can have them, and else spans the output's
 * range. */
static bool give_codes(const struct picture_job *job, struct subject *target)
{
    const vkhist_type type = target->desc.type;
    const vkhist_type own = job->in.picture.source.type;
    vkhist_range range;
    if (!subject_use_floats(target) || !find_extremes(job->context, target, &range))
        return false;
    if (type == own && !type_is_float(type))
        range = (vkhist_range){lowest_integer(type), source_highest(&target->picture.source)};
    else if (type_is_float(type) && range.lo >= 0 && range.hi <= 1)
        range = (vkhist_range){0, 1};
    else if (range.lo == range.hi)
        range = vkhist_auto_range(&(vkhist_stats){.count = 1, .min = range.lo, .max = range.hi}, 1, 0);
    const double half = (range.hi - range.lo) / (WINDOW_CODES - 1) / 2;
    target->desc.bins = WINDOW_CODES;
    target->desc.lo = range.lo - half;
    target->desc.hi = range.hi + half;
    return true;
}

static bool count_codes(const struct picture_job *job, const struct subject *target, uint32_t histograms,
                        uint64_t *counts)
{
    vkhist_desc desc = subject_as_one(target);
    vkhist_arrays arrays = target->arrays;
    desc.selected = histograms;
    for (uint32_t i = 0; i < histograms; i++)
        desc.select[i] = (uint8_t)(histograms == 1 ? VKHIST_LUMA : VKHIST_RED + i);
    desc.flags |= VKHIST_CLAMP;
    arrays.counts = counts;
    arrays.counts_size = sizeof(uint64_t[3][WINDOW_CODES]);
    return picture_ok(target, vkhist_count(job->context, &desc, &arrays));
}

bool count_target(const struct picture_job *job, uint32_t histograms, uint32_t codes, uint64_t *counts)
{
    const uint32_t bits = job->in.picture.source.bits;
    const struct read_as as = {.bits = bits, .finds_bits = bits != 0, .type_flag = "a picture, not"};
    struct subject target;
    uint64_t *own = calloc(1, sizeof(uint64_t[3][WINDOW_CODES]));
    const bool counted = subject_open(&target, job->options, job->options->target, as, true) &&
                         (own || FAILED("out of memory")) &&
                         (source_codes(&target.picture.source) != 0 || give_codes(job, &target)) &&
                         count_codes(job, &target, histograms, own);
    const size_t bins = !counted ? 0 : target.floats ? WINDOW_CODES : source_codes(&target.picture.source);
    for (size_t i = 0; bins > 1 && i < histograms * bins; i++)
        counts[i / bins * codes + (i % bins * (codes - 1) + (bins - 1) / 2) / (bins - 1)] += own[i];
    free(own);
    subject_close(&target);
    return counted;
}
