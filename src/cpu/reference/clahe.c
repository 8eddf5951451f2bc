#include "cpu/reference/clahe.h"

#include "base/numbers.h"
#include "cpu/reference/colours.h"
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

static void count_tile(const struct problem *problem, const struct geometry *geometry,
                       const unsigned char *pixels, uint32_t column, uint32_t row, uint64_t *counts)
{
    const uint64_t *size = geometry->view.size;
    const uint64_t *steps = geometry->view.planes[SAMPLES].steps;
    const uint64_t width = tile_size(problem, geometry, ACROSS);
    const uint64_t height = tile_size(problem, geometry, DOWN);
    memset(counts, 0, problem->bins * sizeof *counts);
    for (uint64_t y = row * height; y < (row + 1) * height; y++) {
        const unsigned char *line = pixels + mirrored(y, size[DOWN]) * steps[DOWN];
        for (uint64_t x = column * width; x < (column + 1) * width; x++)
            counts[vkhist_code_value(problem, line + mirrored(x, size[ACROSS]) * steps[ACROSS], 0)]++;
    }
}

static void limit_counts(uint64_t *counts, uint32_t bins, uint32_t limit)
{
    uint64_t cut = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        cut += counts[bin] - min_u64(counts[bin], limit);
        counts[bin] = min_u64(counts[bin], limit);
    }
    /* What does not divide goes one each to evenly spaced bins. */
    for (uint32_t bin = 0; bin < bins; bin++) {
        const uint64_t rest = cut % bins;
        const uint64_t spacing = bins / max_u64(rest, 1);
        counts[bin] += cut / bins + (bin % spacing == 0 && bin / spacing < rest);
    }
}

void vkhist_clahe_luts(const struct problem *problem, const struct geometry *geometry,
                       const struct correction_params *params, const unsigned char *pixels, uint64_t *counts,
                       uint16_t *luts)
{
    for (uint32_t row = 0; row < problem->tiles[DOWN]; row++) {
        for (uint32_t column = 0; column < problem->tiles[ACROSS]; column++) {
            count_tile(problem, geometry, pixels, column, row, counts);
            limit_counts(counts, problem->bins, params->clip);
            vkhist_prefix_sum(counts, problem->bins, counts);
            for (uint32_t value = 0; value < problem->bins; value++)
                *luts++ = vkhist_scaled_level(counts[value], params->lut_scale, problem->bins - 1);
        }
    }
}

struct neighbours {
    size_t tiles[2];
    float share;
};

/* Here and below, a product is rounded in a statement of its own, so that no compiler fuses it with a sum. */
static struct neighbours tiles_around(uint32_t place, float tiles_a_pixel, uint32_t tiles)
{
    const float tiles_before = (float)place * tiles_a_pixel;
    const float position = tiles_before - 0.5F;
    const uint32_t second = (uint32_t)(floorf(position) + 1);
    return (struct neighbours){{second == 0 ? 0 : min_u32(second, tiles) - 1, min_u32(second, tiles - 1)},
                               position - floorf(position)};
}

static float between(float a, float b, float share)
{
    const float from_a = a * (1 - share);
    const float from_b = b * share;
    return from_a + from_b;
}

uint32_t vkhist_clahe_level(const struct problem *problem, const struct apply_params *apply,
                            const uint16_t *luts, uint32_t value, uint32_t x, uint32_t y)
{
    const struct neighbours across = tiles_around(x, apply->tiles_across, problem->tiles[ACROSS]);
    const struct neighbours down = tiles_around(y, apply->tiles_down, problem->tiles[DOWN]);
    float levels[2];
    for (int i = 0; i < 2; i++) {
        const uint16_t *row = luts + down.tiles[i] * problem->tiles[ACROSS] * problem->bins + value;
        levels[i] =
            between(row[across.tiles[0] * problem->bins], row[across.tiles[1] * problem->bins], across.share);
    }
    return (uint32_t)rintf(between(levels[0], levels[1], down.share));
}
