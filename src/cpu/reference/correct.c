#include "cpu/reference/correct.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/count.h"
#include "cpu/reference/lut.h"

/* Scales the colours' distances from the luma all alike, which keeps the hue. */
static void move_colours(uint32_t max_code, uint32_t gain, uint32_t luma, uint32_t level, uint32_t *colours)
{
    for (int i = 0; i < 3; i++) {
        if (colours[i] > luma)
            gain = min_u32(gain, ((max_code - level) << GAIN_BITS) / (colours[i] - luma));
        if (colours[i] < luma)
            gain = min_u32(gain, (level << GAIN_BITS) / (luma - colours[i]));
    }
    const int64_t rounded_level = ((int64_t)level << GAIN_BITS) + (1 << (GAIN_BITS - 1));
    for (int i = 0; i < 3; i++)
        colours[i] = (uint32_t)((((int64_t)colours[i] - luma) * gain + rounded_level) >> GAIN_BITS);
}

static void correct_pixel(const struct problem *problem, const struct mapping *mapping,
                          const unsigned char *from, uint32_t luma, uint32_t level, unsigned char *to)
{
    uint32_t codes[VKHIST_MAX_CHANNELS] = {0};
    for (uint32_t i = 0; i < problem->channels; i++)
        codes[i] = vkhist_code_in(problem, from, i);
    if (problem->channels < 3) {
        codes[0] = (level + problem->colour.params.black) << problem->colour.params.padding;
    } else {
        for (int i = 0; i < 3; i++) {
            codes[i] = min_u32(codes[i], max_code_of(problem));
            codes[i] = problem->operation->pools_colours ? mapping->luts[codes[i]] : codes[i];
        }
        if (!problem->operation->pools_colours)
            move_colours(max_code_of(problem), chroma_gain(problem, mapping, luma, level), luma, level,
                         codes);
    }
    for (size_t i = 0; i < problem->channels; i++) {
        if (problem->stored.size == 1)
            to[i] = (unsigned char)codes[i];
        else
            memcpy(to + sizeof(uint16_t) * i, &(uint16_t){(uint16_t)codes[i]}, sizeof(uint16_t));
    }
}

static void apply_luts(const struct problem *problem, const struct geometry *geometry,
                       const struct mapping *mapping, const unsigned char *from, unsigned char *to)
{
    const struct apply_params apply = vkhist_apply_of(problem, geometry);
    const uint64_t *steps = geometry->view.planes[SAMPLES].steps;
    for (uint32_t y = 0; y < apply.height; y++) {
        for (uint32_t x = 0; x < apply.width; x++) {
            const uint64_t at = y * steps[DOWN] + x * steps[ACROSS];
            const uint32_t luma = vkhist_corrected_value(problem, from + at);
            const uint32_t level = problem->operation->blends_tiles
                                       ? vkhist_clahe_level(problem, &apply, mapping->luts, luma, x, y)
                                       : mapping->luts[luma];
            correct_pixel(problem, mapping, from + at, luma, level, to + at);
        }
    }
}

static vkhist_status correct_images(const struct problem *problem, const struct geometry *geometry,
                                    const struct correction *correction, uint64_t *counts, uint16_t *luts)
{
    const struct plane *plane = &geometry->view.planes[SAMPLES];
    const vkhist_arrays *inputs = correction->inputs;
    const bool in_tiles = problem->operation->blends_tiles;
    if (!in_tiles)
        TRY(vkhist_reference_count(
            problem, geometry,
            VKHIST_ARRAYS(.samples = inputs->samples, .mask = inputs->mask, .counts = counts)));
    for (size_t image = 0; image < geometry->view.size[IMAGES]; image++) {
        const uint64_t start = plane->offset + image * plane->steps[IMAGES];
        uint64_t *own = counts + image * problem->histograms * problem->bins;
        struct mapping mapping = {.luts = luts};
        if (problem->operation->has_target)
            mapping.contrast_gain = vkhist_contrast_gain(own, correction->target, max_code_of(problem));
        if (in_tiles)
            vkhist_clahe_luts(problem, geometry, correction, image, own, luts);
        else
            vkhist_cpu_lut(problem, correction, own, luts);
        apply_luts(problem, geometry, &mapping, (const unsigned char *)inputs->samples + start,
                   correction->output + start);
    }
    return SUCCESS;
}

vkhist_status vkhist_reference_correct(const struct problem *problem, const struct geometry *geometry,
                                       const struct correction *correction)
{
    const size_t images = (size_t)geometry->view.size[IMAGES];
    uint64_t *counts = vkhist_heap_zeroed(images * problem->histograms * problem->bins, sizeof *counts);
    uint16_t *luts = vkhist_heap_zeroed((size_t)problem->cells / images * problem->bins, sizeof *luts);
    const vkhist_status status = counts && luts ? correct_images(problem, geometry, correction, counts, luts)
                                                : NO_HOST_MEMORY("the correction's LUTs");
    vkhist_heap_free(counts);
    vkhist_heap_free(luts);
    return status;
}
