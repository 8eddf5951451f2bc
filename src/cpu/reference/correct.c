#include "cpu/reference/correct.h"

#include "base/numbers.h"
#include "base/status.h"
#include "cpu/reference/clahe.h"
#include "cpu/reference/colours.h"
#include "cpu/reference/count.h"
#include "cpu/reference/layout.h"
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
            codes[i] =
                looks_up_colours(problem) ? lut_of_colour(problem, mapping, (size_t)i)[codes[i]] : codes[i];
        }
        if (!looks_up_colours(problem))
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

void vkhist_reference_apply(const struct problem *problem, const struct geometry *geometry,
                            const struct correction *correction, const struct luts *luts)
{
    const struct apply_params apply = vkhist_apply_of(problem, geometry);
    const struct view *view = &geometry->view;
    for (uint64_t i = 0; i < view_pixels(view); i++) {
        const uint64_t at[DIMENSIONS] = {i % apply.width, i / apply.width % apply.height,
                                         i / apply.width / apply.height};
        const struct mapping mapping = mapping_of(problem, luts, at[IMAGES]);
        const uint64_t offset = offset_in(&view->planes[SAMPLES], at);
        const unsigned char *from = (const unsigned char *)correction->inputs->samples + offset;
        unsigned char pixel[sizeof(uint16_t[VKHIST_MAX_CHANNELS])];
        vkhist_make_plain(problem, view, from, 1, pixel, &(unsigned char){1});
        const uint32_t luma = vkhist_corrected_value(problem, pixel);
        const uint32_t level = problem->operation->blends_tiles
                                   ? vkhist_clahe_level(problem, &apply, mapping.luts, luma,
                                                        (uint32_t)at[ACROSS], (uint32_t)at[DOWN])
                                   : mapping.luts[luma];
        correct_pixel(problem, &mapping, pixel, luma, level, pixel);
        vkhist_store_plain(problem, view, pixel, from, 1, correction->output + offset);
    }
}

vkhist_status vkhist_reference_luts(const struct problem *problem, const struct geometry *geometry,
                                    const struct correction *correction, uint64_t *counts,
                                    const struct luts *luts)
{
    const vkhist_arrays *inputs = correction->inputs;
    const bool in_tiles = problem->operation->blends_tiles;
    if (!in_tiles)
        TRY(vkhist_reference_count(
            problem, geometry,
            VKHIST_ARRAYS(.samples = inputs->samples, .mask = inputs->mask, .counts = counts)));
    for (size_t image = 0; image < geometry->view.size[IMAGES]; image++) {
        if (in_tiles)
            vkhist_clahe_luts(problem, geometry, correction, image, counts,
                              luts->entries + image * image_luts(problem) * problem->bins);
        else
            vkhist_image_luts(problem, correction, image,
                              counts + image * problem->histograms * problem->bins, luts);
    }
    return SUCCESS;
}
