#include "cpu/reference/correct.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/count.h"
#include "cpu/reference/lut.h"

#define FACTOR_BITS 16

/* Scales the colours' distances from the luma all alike, which keeps the hue. */
static void move_colours(const struct problem *problem, uint32_t luma, uint32_t level, uint32_t *colours)
{
    const uint32_t max_code = problem->bins - 1;
    uint32_t factor = problem->operation->drops_colour ? 0 : 1U << FACTOR_BITS;
    if (level > luma)
        factor = factor * min_u32(level + NOISE_FLOOR(max_code), max_code) /
                 min_u32(luma + NOISE_FLOOR(max_code), max_code);
    for (int i = 0; i < 3; i++) {
        if (colours[i] > luma)
            factor = min_u32(factor, ((max_code - level) << FACTOR_BITS) / (colours[i] - luma));
        if (colours[i] < luma)
            factor = min_u32(factor, (level << FACTOR_BITS) / (luma - colours[i]));
    }
    const int64_t rounded_level = ((int64_t)level << FACTOR_BITS) + (1 << (FACTOR_BITS - 1));
    for (int i = 0; i < 3; i++)
        colours[i] = (uint32_t)((((int64_t)colours[i] - luma) * factor + rounded_level) >> FACTOR_BITS);
}

static void correct_pixel(const struct problem *problem, const unsigned char *from, uint32_t luma,
                          uint32_t level, unsigned char *to)
{
    uint32_t codes[VKHIST_MAX_CHANNELS] = {0};
    for (uint32_t i = 0; i < problem->channels; i++)
        codes[i] = vkhist_code_in(problem, from, i);
    if (problem->channels < 3)
        codes[0] = level;
    else
        move_colours(problem, luma, level, codes);
    for (size_t i = 0; i < problem->channels; i++) {
        if (problem->stored.size == 1)
            to[i] = (unsigned char)codes[i];
        else
            memcpy(to + sizeof(uint16_t) * i, &(uint16_t){(uint16_t)codes[i]}, sizeof(uint16_t));
    }
}

static void apply_luts(const struct problem *problem, const struct geometry *geometry, const uint16_t *luts,
                       const unsigned char *from, unsigned char *to)
{
    const struct apply_params apply = vkhist_apply_of(problem, geometry);
    const uint64_t *steps = geometry->view.planes[SAMPLES].steps;
    for (uint32_t y = 0; y < apply.height; y++) {
        for (uint32_t x = 0; x < apply.width; x++) {
            const uint64_t at = y * steps[DOWN] + x * steps[ACROSS];
            const uint32_t luma = vkhist_code_value(problem, from + at, 0);
            const uint32_t level = problem->operation->blends_tiles
                                       ? vkhist_clahe_level(problem, &apply, luts, luma, x, y)
                                       : luts[luma];
            correct_pixel(problem, from + at, luma, level, to + at);
        }
    }
}

static vkhist_status correct_images(const struct problem *problem, const struct geometry *geometry,
                                    const struct correction *correction, uint64_t *counts, uint16_t *luts)
{
    const struct plane *plane = &geometry->view.planes[SAMPLES];
    const bool in_tiles = problem->operation->blends_tiles;
    if (!in_tiles) {
        const vkhist_arrays *inputs = correction->inputs;
        TRY(vkhist_cpu_count(
            problem, geometry,
            VKHIST_ARRAYS(.samples = inputs->samples, .mask = inputs->mask, .counts = counts)));
    }
    for (size_t image = 0; image < geometry->view.size[IMAGES]; image++) {
        const uint64_t start = plane->offset + image * plane->steps[IMAGES];
        const unsigned char *from = (const unsigned char *)correction->inputs->samples + start;
        if (in_tiles)
            vkhist_clahe_luts(problem, geometry, &correction->params, from, counts, luts);
        else
            vkhist_cpu_lut(problem, correction, counts + image * problem->bins, luts);
        apply_luts(problem, geometry, luts, from, correction->output + start);
    }
    return SUCCESS;
}

vkhist_status vkhist_cpu_correct(const struct problem *problem, const struct geometry *geometry,
                                 const struct correction *correction)
{
    const size_t images = (size_t)geometry->view.size[IMAGES];
    uint64_t *counts = vkhist_heap_zeroed(images * problem->bins, sizeof *counts);
    uint16_t *luts = vkhist_heap_zeroed((size_t)problem->cells / images * problem->bins, sizeof *luts);
    const vkhist_status status = counts && luts ? correct_images(problem, geometry, correction, counts, luts)
                                                : NO_HOST_MEMORY("the correction's LUTs");
    vkhist_heap_free(counts);
    vkhist_heap_free(luts);
    return status;
}
