#include "cpu/reference/lut.h"

#include "base/numbers.h"
#include "results/otsu.h"
#include "results/quantiles.h"

#include <math.h>

uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code)
{
    return (uint16_t)min_u64((uint64_t)llrintf((float)count * scale), max_code);
}

/* The bin of the sample with this rank, from 1; else the last. */
static uint32_t bin_of_rank(const uint64_t *cumulative, uint32_t max_code, uint64_t rank)
{
    uint32_t bin = 0;
    while (bin < max_code && cumulative[bin] < rank)
        bin++;
    return bin;
}

/* Rounded down. The share has 32 bits after the point. */
static uint64_t share_of(uint64_t total, uint32_t share)
{
    return (total >> 32) * share + ((total & UINT32_MAX) * share >> 32);
}

/* What a LUT is made from. Each function below gets the identity, and leaves that where the histogram gives
 * it nothing to go by. */
struct lut_input {
    const struct correction *correction;
    const uint64_t *counts; /* cumulative, if the operation implies VKHIST_CUMULATIVE */
    const uint64_t *target;
    uint32_t max_code;
};

static void equalize(const struct lut_input *in, uint16_t *lut)
{
    const uint64_t lowest = in->counts[bin_of_rank(in->counts, in->max_code, 1)];
    const uint64_t others = in->counts[in->max_code] - lowest;
    for (uint32_t code = 0; code <= in->max_code && others != 0; code++)
        lut[code] = vkhist_scaled_level(max_u64(in->counts[code], lowest) - lowest,
                                        (float)in->max_code / (float)others, in->max_code);
}

static void levels(const struct lut_input *in, uint16_t *lut)
{
    const struct correction_params *params = &in->correction->params;
    const uint64_t total = in->counts[in->max_code];
    const uint32_t black = bin_of_rank(in->counts, in->max_code, share_of(total, params->shadows) + 1);
    const uint32_t white = bin_of_rank(in->counts, in->max_code, total - share_of(total, params->highlights));
    for (uint32_t code = 0; code <= in->max_code && white > black; code++) {
        const uint32_t past_black = code < black ? 0 : min_u32(code, white) - black;
        lut[code] = (uint16_t)((past_black * in->max_code + (white - black) / 2) / (white - black));
    }
}

/* The upper half of some evenly spaced quantiles, less the lower half. */
static uint32_t contrast_of(const uint64_t *counts, uint32_t max_code)
{
    uint64_t total = 0;
    for (uint32_t code = 0; code <= max_code; code++)
        total += counts[code];
    uint32_t contrast = 0;
    uint32_t bin = 0;
    uint64_t reached = counts[0];
    for (uint32_t i = 0; i < CONTRAST_QUANTILES; i++) {
        while (bin < max_code && reached <= total * (2 * i + 1) / 2 / CONTRAST_QUANTILES)
            reached += counts[++bin];
        contrast += i < CONTRAST_QUANTILES / 2 ? 0 - bin : bin;
    }
    return contrast;
}

/* Match's gain for the chroma: the target's contrast over the image's. */
static uint32_t contrast_gain(const uint64_t *counts, const uint64_t *target, uint32_t max_code)
{
    uint32_t after = contrast_of(target, max_code);
    uint32_t before = contrast_of(counts, max_code);
    if (after == 0 || before == 0)
        return 1 | 1U << 16;
    while (max_u64(after, before) > UINT16_MAX) {
        after = (after + 1) / 2;
        before = (before + 1) / 2;
    }
    return after | before << 16;
}

static void match(const struct lut_input *in, uint16_t *lut)
{
    const uint64_t *target = in->target;
    const uint64_t total = in->counts[in->max_code];
    uint64_t target_total = 0;
    for (uint32_t code = 0; code <= in->max_code; code++)
        target_total += target[code];
    uint32_t level = 0;
    uint64_t reached = target[0];
    for (uint32_t code = 0; code <= in->max_code && total != 0 && target_total != 0; code++) {
        while (reached == 0 || reached * total < in->counts[code] * target_total)
            reached += target[++level];
        lut[code] = (uint16_t)level;
    }
}

static void threshold(const struct lut_input *in, uint16_t *lut)
{
    const uint32_t last_black = vkhist_find_otsu(in->counts, in->max_code + 1);
    for (uint32_t code = 0; code <= in->max_code; code++)
        lut[code] = (uint16_t)(code > last_black ? in->max_code : 0);
}

void vkhist_image_luts(const struct problem *problem, const struct correction *correction, uint64_t image,
                       uint64_t *counts, const struct luts *luts)
{
    static void (*const makers[])(const struct lut_input *, uint16_t *) = {
        [VKHIST_EQUALIZE] = equalize,
        [VKHIST_LEVELS] = levels,
        [VKHIST_MATCH] = match,
        [VKHIST_THRESHOLD] = threshold,
    };
    const size_t bins = problem->bins;
    for (size_t i = cell_luts(problem) * bins; i < problem->histograms * bins; i++)
        counts[i % bins] += counts[i];
    if (scales_chroma(problem))
        luts->gains[image] = contrast_gain(counts, correction->target, max_code_of(problem));
    for (size_t i = 0; i < cell_luts(problem); i++, counts += bins) {
        uint16_t *lut = luts->entries + (image * cell_luts(problem) + i) * bins;
        for (size_t code = 0; code < bins; code++)
            lut[code] = (uint16_t)code;
        if (problem->operation->implied_flags & VKHIST_CUMULATIVE)
            vkhist_prefix_sum(counts, problem->bins, counts);
        const uint64_t *target = correction->target ? correction->target + i * bins : NULL;
        makers[problem->operation->id](&(struct lut_input){correction, counts, target, problem->bins - 1},
                                       lut);
    }
}
