#include "cpu/reference/lut.h"

#include "base/numbers.h"
#include "results/otsu.h"

#include <math.h>

uint16_t vkhist_scaled_level(uint64_t count, float scale, uint32_t max_code)
{
    return (uint16_t)fminf(rintf((float)count * scale), (float)max_code);
}

/* That of the sample with this rank, from 1; else the last. */
static uint32_t bin_of_rank(const uint64_t *cumulative, uint32_t max_code, uint64_t rank)
{
    uint32_t bin = 0;
    while (bin < max_code && cumulative[bin] < rank)
        bin++;
    return bin;
}

/* These three leave the table alone where the histogram gives them nothing to go by. */

static void equalize(const uint64_t *cumulative, uint32_t max_code, uint16_t *lut)
{
    const uint64_t lowest = cumulative[bin_of_rank(cumulative, max_code, 1)];
    const uint64_t others = cumulative[max_code] - lowest;
    for (uint32_t value = 0; value <= max_code && others != 0; value++)
        lut[value] = vkhist_scaled_level(max_u64(cumulative[value], lowest) - lowest,
                                         (float)max_code / (float)others, max_code);
}

static void stretch(const uint64_t *cumulative, uint32_t max_code, const struct settings_params *settings,
                    uint16_t *lut)
{
    const uint64_t total = cumulative[max_code];
    const uint32_t black = bin_of_rank(cumulative, max_code, (total * settings->shadows >> 32) + 1);
    const uint32_t white = bin_of_rank(cumulative, max_code, total - (total * settings->highlights >> 32));
    for (uint32_t value = 0; value <= max_code && white > black; value++) {
        const uint32_t past_black = value < black ? 0 : min_u32(value, white) - black;
        lut[value] = (uint16_t)((past_black * max_code + (white - black) / 2) / (white - black));
    }
}

static void match(const uint64_t *cumulative, uint32_t max_code, const uint64_t *target, uint16_t *lut)
{
    const uint64_t total = cumulative[max_code];
    uint64_t target_total = 0;
    for (uint32_t value = 0; value <= max_code; value++)
        target_total += target[value];
    uint32_t level = 0;
    uint64_t reached = target[0];
    for (uint32_t value = 0; value <= max_code && total != 0 && target_total != 0; value++) {
        while (reached == 0 || reached * total < cumulative[value] * target_total)
            reached += target[++level];
        lut[value] = (uint16_t)level;
    }
}

void vkhist_cpu_lut(const struct problem *problem, const struct settings_params *settings,
                    const uint64_t *target, uint64_t *counts, uint16_t *lut)
{
    const uint32_t max_code = problem->bins - 1;
    const bool splits = problem->operation == VKHIST_THRESHOLD;
    const uint32_t threshold = splits ? vkhist_find_otsu(counts, problem->bins) : 0;
    for (uint32_t value = 0; value <= max_code; value++)
        lut[value] = (uint16_t)(!splits ? value : value > threshold ? max_code : 0);
    vkhist_cumulate(counts, problem->bins, counts);
    if (problem->operation == VKHIST_EQUALIZE)
        equalize(counts, max_code, lut);
    else if (problem->operation == VKHIST_LEVELS)
        stretch(counts, max_code, settings, lut);
    else if (problem->operation == VKHIST_MATCH)
        match(counts, max_code, target, lut);
}
