#include "cpu/reference/clahe.h"

#include "base/numbers.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/layout.h"
#include "cpu/reference/lut.h"
#include "results/quantiles.h"

#include <math.h>

static uint64_t mirrored(uint64_t place, uint64_t length)
{
    if (place < length)
        return place;
    const uint64_t period = max_u64(2 * (length - 1), 1);
    return min_u64(place % period, period - place % period);
}

/* Returns how many pixels it counted. */
static uint64_t count_tile(const struct problem *problem, const struct geometry *geometry,
                           const vkhist_arrays *inputs, uint64_t cell, uint64_t *counts)
{
    const uint64_t *size = geometry->view.size;
    const struct plane *planes = geometry->view.planes;
    const uint64_t width = tile_size(problem, geometry, ACROSS);
    const uint64_t height = tile_size(problem, geometry, DOWN);
    const uint64_t column = cell % problem->tiles[ACROSS];
    const uint64_t row = cell / problem->tiles[ACROSS] % problem->tiles[DOWN];
    const uint32_t max_code = max_code_of(problem);
    uint64_t at[DIMENSIONS] = {[IMAGES] = cell / problem->tiles[ACROSS] / problem->tiles[DOWN]};
    uint64_t counted = 0;
    memset(counts, 0, problem->bins * sizeof *counts);
    if (view_pixels(&geometry->view) == 0)
        return 0;
    for (uint64_t y = row * height; y < (row + 1) * height; y++) {
        at[DOWN] = mirrored(y, size[DOWN]);
        for (uint64_t x = column * width; x < (column + 1) * width; x++) {
            at[ACROSS] = mirrored(x, size[ACROSS]);
            unsigned char pixel[sizeof(uint16_t[VKHIST_MAX_CHANNELS])];
            unsigned char is_present = 1;
            vkhist_make_plain(problem, &geometry->view,
                              (const unsigned char *)inputs->samples + offset_in(&planes[SAMPLES], at), 1,
                              pixel, &is_present);
            if (!is_present || (inputs->mask && inputs->mask[offset_in(&planes[MASK], at)] == 0) ||
                (problem->colour.reading & READ_VISIBLE &&
                 vkhist_code_in(problem, pixel, problem->channels - 1) == 0))
                continue;
            counts[(vkhist_corrected_value(problem, pixel) * (problem->bins - 1) + max_code / 2) /
                   max_code]++;
            counted++;
        }
    }
    return counted;
}

static void limit_counts(uint64_t *counts, uint32_t bins, uint32_t limit)
{
    uint64_t cut = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        cut += counts[bin] - min_u64(counts[bin], limit);
        counts[bin] = min_u64(counts[bin], limit);
    }
    for (uint32_t bin = 0; bin < bins; bin++)
        counts[bin] += cut / bins;
    /* What does not divide goes one each to evenly spaced bins. */
    for (uint64_t i = 0, rest = cut % bins; i < rest; i++)
        counts[i * (bins / rest)]++;
}

void vkhist_clahe_lut(const struct correction_params *params, uint64_t *counts, uint32_t bins,
                      uint64_t counted, uint16_t *lut)
{
    if (counted == 0) {
        for (uint32_t bin = 0; bin < bins; bin++)
            lut[bin] = (uint16_t)((uint64_t)bin * params->white / max_u64(bins - 1, 1));
        return;
    }
    const uint64_t factor = max_u64(params->ample / counted, 1);
    for (uint32_t bin = 0; bin < bins; bin++)
        counts[bin] *= factor;
    limit_counts(counts, bins, (uint32_t)max_u64(counted * factor * params->clip >> CLIP_BITS, 1));
    vkhist_prefix_sum(counts, bins, counts);
    for (uint32_t bin = 0; bin < bins; bin++)
        lut[bin] =
            vkhist_scaled_level(counts[bin], (float)params->white / (float)(counted * factor), params->white);
}

void vkhist_clahe_luts(const struct problem *problem, const struct geometry *geometry,
                       const struct correction *correction, uint64_t image, uint64_t *counts, uint16_t *luts)
{
    const uint64_t tiles = (uint64_t)problem->tiles[ACROSS] * problem->tiles[DOWN];
    for (uint64_t tile = 0; tile < tiles; tile++) {
        const uint64_t counted =
            count_tile(problem, geometry, correction->inputs, image * tiles + tile, counts);
        vkhist_clahe_lut(&correction->params, counts, problem->bins, counted, luts + tile * problem->bins);
    }
}

/* The product is rounded in a statement of its own, so that no compiler fuses it with the sum. */
struct neighbours vkhist_tiles_around(uint32_t place, float tiles_a_pixel, uint32_t tiles)
{
    const float tiles_before = (float)place * tiles_a_pixel;
    const float position = tiles_before - 0.5F;
    const uint32_t second = (uint32_t)(floorf(position) + 1);
    return (struct neighbours){{second == 0 ? 0 : min_u32(second, tiles) - 1, min_u32(second, tiles - 1)},
                               position - floorf(position)};
}

/* `entries` is one entry of the first tile's LUT. */
static float blended(const struct problem *problem, const uint16_t *entries, struct neighbours across,
                     struct neighbours down)
{
    float levels[2];
    for (int i = 0; i < 2; i++) {
        const uint16_t *row = entries + down.tiles[i] * problem->tiles[ACROSS] * problem->bins;
        levels[i] =
            between(row[across.tiles[0] * problem->bins], row[across.tiles[1] * problem->bins], across.share);
    }
    return between(levels[0], levels[1], down.share);
}

uint32_t vkhist_clahe_level(const struct problem *problem, const struct apply_params *apply,
                            const uint16_t *luts, uint32_t value, uint32_t x, uint32_t y)
{
    const struct neighbours across = vkhist_tiles_around(x, apply->tiles_across, problem->tiles[ACROSS]);
    const struct neighbours down = vkhist_tiles_around(y, apply->tiles_down, problem->tiles[DOWN]);
    if (!interpolates(problem))
        return (uint32_t)rintf(blended(problem, luts + value, across, down));
    /* Entry i is at the code that looks as i does in 8 bits. */
    const uint32_t position = value * (BYTE_CODES - 1);
    const uint32_t entry = min_u32(position / max_code_of(problem), BYTE_CODES - 2);
    const float share = (float)(position - entry * max_code_of(problem)) * problem->colour.params.units[0];
    const float level = between(blended(problem, luts + entry, across, down),
                                blended(problem, luts + entry + 1, across, down), share);
    return (uint32_t)rintf(level * apply->level_scale);
}
