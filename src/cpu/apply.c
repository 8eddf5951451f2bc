#include "cpu/apply.h"

#include "cpu/colours.h"
#include "cpu/reference/layout.h"

/* A block's samples in 16 bits each, whatever their type. */
static void widen(size_t size, const unsigned char *restrict from, size_t count, uint16_t *restrict to)
{
    if (size == sizeof *to) {
        memcpy(to, from, padded(count) * size);
        return;
    }
    EACH_PADDED (count)
        to[i] = from[i]; /* NOLINT(clang-analyzer-core.*): the caller wrote the padding */
}

static void store(size_t size, const uint16_t *restrict from, size_t count, unsigned char *to)
{
    unsigned char bytes[BLOCK_PIXELS * VKHIST_MAX_CHANNELS];
    if (size == 1) {
        EACH_PADDED (count)
            bytes[i] = (unsigned char)from[i];
    }
    memcpy(to, size == 1 ? bytes : (const unsigned char *)from, count * size);
}

/* What a correction goes by, up to the highest code. */
static void find_values(const struct problem *problem, const struct block *block, const uint16_t *samples,
                        uint16_t *restrict values)
{
    const uint16_t max_code = (uint16_t)max_code_of(problem);
    const size_t pixels = block->pixels;
    if (problem->channels == 1) {
        memcpy(values, samples, padded(pixels) * sizeof *values);
    } else if (is_derived(problem, 0)) {
        uint16_t spare[BLOCK_PIXELS];
        widen(problem->stored.size, vkhist_block_codes(problem, block, 0, spare).first, pixels, values);
    } else {
        EACH_PADDED (pixels)
            values[i] = samples[i * problem->channels + problem->select[0]];
    }
    EACH_PADDED (pixels)
        values[i] = values[i] < max_code ? values[i] : max_code;
}

/* Only the highest and the lowest colour can leave the range, and they seldom do. That saves the divisions.
 */
static void move_chroma(const struct problem *problem, const struct mapping *mapping, uint32_t luma,
                        uint32_t level, uint16_t *pixel)
{
    const uint32_t max_code = max_code_of(problem);
    /* NOLINTNEXTLINE(clang-analyzer-core.*): a pixel with colours has three samples */
    const uint32_t colours[3] = {min_u32(pixel[0], max_code), min_u32(pixel[1], max_code),
                                 min_u32(pixel[2], max_code)};
    const uint32_t over = max_u32(max_u32(colours[0], colours[1]), max_u32(colours[2], luma)) - luma;
    const uint32_t under = luma - min_u32(min_u32(colours[0], colours[1]), min_u32(colours[2], luma));
    uint32_t gain = chroma_gain(problem, mapping, luma, level);
    if ((uint64_t)gain * over > (max_code - level) << GAIN_BITS)
        gain = ((max_code - level) << GAIN_BITS) / over;
    if ((uint64_t)gain * under > level << GAIN_BITS)
        gain = (level << GAIN_BITS) / under;
    /* It wraps, and comes out in the range. */
    const uint32_t origin = (level << GAIN_BITS) + (1U << (GAIN_BITS - 1)) - luma * gain;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint16_t)((origin + colours[i] * gain) >> GAIN_BITS);
}

/* For grey, and for colours that each go through the LUT. */
static void look_up(const struct problem *problem, const struct mapping *mapping, size_t pixels,
                    uint16_t *samples)
{
    const uint32_t max_code = max_code_of(problem);
    const size_t channels = problem->channels;
    for (size_t channel = 0; channel < colour_count(problem); channel++) {
        const uint16_t *lut = lut_of_colour(problem, mapping, channel);
        for (size_t i = channel; i < pixels * channels; i += channels)
            samples[i] = lut[min_u32(samples[i], max_code)];
    }
}

static ALWAYS_INLINE void look_up_four(const uint16_t *lut, const unsigned char *from, unsigned char *to)
{
    to[0] = (unsigned char)lut[from[0]];
    to[1] = (unsigned char)lut[from[1]];
    to[2] = (unsigned char)lut[from[2]];
    to[3] = (unsigned char)lut[from[3]];
}

/* The commonest case needs no other step. `to` may be `from`. */
static void look_up_bytes(const uint16_t *lut, const unsigned char *from, size_t count, unsigned char *to)
{
    for (; count >= 16; count -= 16, from += 16, to += 16) {
        prefetch(from, PREFETCH_DISTANCE);
        prefetch(to, PREFETCH_DISTANCE);
        look_up_four(lut, from, to);
        look_up_four(lut, from + 4, to + 4);
        look_up_four(lut, from + 8, to + 8);
        look_up_four(lut, from + 12, to + 12);
    }
    for (size_t i = 0; i < count; i++)
        to[i] = (unsigned char)lut[from[i]];
}

/* What the rows of some columns share. */
struct strip {
    const struct problem *problem;
    const struct mapping *mapping;
    const struct corner_entry *corners;
    struct apply_params apply;
    struct columns columns;
};

static void correct_block(const struct strip *strip, const struct block *block, uint32_t y, unsigned char *to)
{
    const struct problem *problem = strip->problem;
    const uint16_t *luts = strip->mapping->luts;
    const size_t channels = problem->channels;
    uint16_t samples[BLOCK_PIXELS * VKHIST_MAX_CHANNELS];
    uint16_t values[BLOCK_PIXELS];
    uint16_t levels[BLOCK_PIXELS];
    widen(problem->stored.size, block->samples, padded(block->pixels) * channels, samples);
    const uint32_t padding = problem->colour.params.padding;
    const uint32_t black = problem->colour.params.black;
    EACH_PADDED (problem->is_video ? block->pixels : 0)
        /* NOLINTNEXTLINE(clang-analyzer-core.*): it cannot see that as many were widened */
        samples[i] = (uint16_t)(max_u32((uint32_t)samples[i] >> padding, black) - black);
    if (!problem->operation->blends_tiles && (channels < 3 || looks_up_colours(problem))) {
        look_up(problem, strip->mapping, block->pixels, samples);
    } else {
        find_values(problem, block, samples, values);
        if (problem->operation->blends_tiles)
            vkhist_blend_levels(problem, &strip->apply, strip->corners, &strip->columns, y, values,
                                channels == 1 ? samples : levels);
        for (size_t i = 0; channels != 1 && i < block->pixels; i++) {
            const uint16_t level = problem->operation->blends_tiles ? levels[i] : luts[values[i]];
            if (channels < 3)
                samples[i * channels] = level;
            else
                move_chroma(problem, strip->mapping, values[i], level, &samples[i * channels]);
        }
    }
    EACH_PADDED (problem->is_video ? block->pixels : 0)
        samples[i] = (uint16_t)((samples[i] + black) << padding);
    store(problem->stored.size, samples, block->pixels * channels, to);
}

void vkhist_apply_mapping(const struct problem *problem, const struct geometry *geometry,
                          const struct mapping *mapping, const struct corner_entry *corners,
                          const struct view *part, const struct correction *correction)
{
    const bool blends = problem->operation->blends_tiles;
    const size_t size = pixel_size(problem);
    const size_t step = pixel_size_in(part, SAMPLES);
    const unsigned char *input = correction->inputs->samples;
    const struct plane *plane = &part->planes[SAMPLES];
    if (size == 1 && !blends && !problem->colour.is_shallow) {
        for (uint64_t y = 0, at = plane->offset; y < part->size[DOWN]; y++, at += plane->steps[DOWN])
            look_up_bytes(mapping->luts, input + at, (size_t)part->size[ACROSS], correction->output + at);
        return;
    }
    unsigned char present[BLOCK_PIXELS] = {0};
    struct strip strip = {problem, mapping, corners, .apply = vkhist_apply_of(problem, geometry)};
    for (uint64_t x = 0; x < part->size[ACROSS]; x += BLOCK_PIXELS) {
        const size_t pixels = (size_t)min_u64(part->size[ACROSS] - x, BLOCK_PIXELS);
        unsigned char copy[sizeof(uint16_t[BLOCK_PIXELS][VKHIST_MAX_CHANNELS])];
        memset(copy + pixels * size, 0, (padded(pixels) - pixels) * size);
        if (blends)
            vkhist_columns_find(problem, &strip.apply, (uint32_t)(part->corner[ACROSS] + x), pixels,
                                &strip.columns);
        for (uint64_t y = 0, at = plane->offset + x * step; y < part->size[DOWN];
             y++, at += plane->steps[DOWN]) {
            for (size_t line = 0; line < pixels * step; line += CACHE_LINE) {
                prefetch(input + at + line, (size_t)plane->steps[DOWN]);
                prefetch(correction->output + at + line, (size_t)plane->steps[DOWN]);
            }
            unsigned char corrected[sizeof copy];
            const bool converts = needs_converting(problem);
            vkhist_make_plain(problem, part, input + at, pixels, copy, present);
            correct_block(&strip, &(struct block){copy, NULL, pixels, 0}, (uint32_t)(part->corner[DOWN] + y),
                          converts ? corrected : correction->output + at);
            if (converts)
                vkhist_store_plain(problem, part, corrected, input + at, pixels, correction->output + at);
        }
    }
}
