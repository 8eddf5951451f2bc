#include "cpu/colours.h"

#include "base/numbers.h"
#include "cpu/reference/video.h"
#include "desc/transfer.h"

#include <math.h>

/* RGBA8, the commonest. Floats hold its sums exactly, and every vector unit can multiply those. */
static void mix_words(const struct mix_params *mix, const unsigned char *restrict from, size_t pixels,
                      unsigned char *restrict to)
{
    const bool is_little_endian = *(const unsigned char *)&(uint16_t){1};
    float weights[3];
    for (int i = 0; i < 3; i++)
        weights[i] = (float)mix->weights[is_little_endian ? i : 2 - i] / (float)(1U << (MIX_BITS + 8 * i));
    const float bias = (float)mix->bias / (1 << MIX_BITS);
    EACH_PADDED_OF (pixels, from, sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, from + sizeof word * i, sizeof word);
        word >>= is_little_endian ? 0 : 8;
        to[i] = (unsigned char)(int32_t)((float)(int32_t)(word & 0xff) * weights[0] +
                                         (float)(int32_t)(word & 0xff00) * weights[1] +
                                         (float)(int32_t)(word & 0xff0000) * weights[2] + bias);
    }
}

static ALWAYS_INLINE void derive_as(size_t size, const struct problem *problem, const struct block *block,
                                    uint32_t axis, uint16_t *restrict to)
{
    const struct mix_params mix = problem->colour.params.mixes[axis];
    const bool is_mix = source_of(problem, axis) == SOURCE_MIX;
    const uint32_t max_code = max_code_of(problem);
    const size_t step = pixel_size(problem);
    const unsigned char *pixel = block->samples;
    for (size_t i = 0, end = padded(block->pixels); i < end; i++, pixel += step) {
        const uint32_t codes[3] = {unsigned_at(size, pixel), unsigned_at(size, pixel + size),
                                   unsigned_at(size, pixel + 2 * size)};
        const uint32_t sum = min_u32(codes[0], max_code) * mix.weights[0] +
                             min_u32(codes[1], max_code) * mix.weights[1] +
                             min_u32(codes[2], max_code) * mix.weights[2] + mix.bias;
        const uint32_t value =
            is_mix ? min_u32(sum >> MIX_BITS, max_code) : max_u32(max_u32(codes[0], codes[1]), codes[2]);
        if (size == 1)
            ((unsigned char *)to)[i] = (unsigned char)value;
        else
            to[i] = (uint16_t)value;
    }
}

/* The three colours of a block of Y'CbCr, or only one. The samples are parted first, so that the rest is done
 * by vectors. */
static void convert_ycbcr(const struct problem *problem, const struct block *block, uint32_t first,
                          uint32_t end, uint16_t (*restrict colours)[BLOCK_PIXELS])
{
    const struct ycbcr_params matrix = problem->colour.params.ycbcr;
    const uint32_t max_code = max_code_of(problem);
    const size_t pixels = block->pixels;
    uint32_t codes[3][BLOCK_PIXELS];
    for (size_t k = 0; k < 3; k++) {
        if (problem->stored.size == 1) {
            EACH_PADDED (pixels)
                codes[k][i] = block->samples[3 * i + k];
        } else {
            EACH_PADDED (pixels)
                codes[k][i] = min_u32(unsigned_at(2, block->samples + 2 * (3 * i + k)), max_code);
        }
    }
#define CONVERT(index)                                                                                       \
    EACH_PADDED (first <= (index) && (index) < end ? pixels : 0)                                             \
    colours[index][i] =                                                                                      \
        (uint16_t)primary_of(&matrix, (uint32_t[3]){codes[0][i], codes[1][i], codes[2][i]}, index)
    CONVERT(0);
    CONVERT(1);
    CONVERT(2);
}

static void derive_from_ycbcr(const struct problem *problem, const struct block *block, uint32_t axis,
                              uint16_t *restrict to)
{
    const bool is_max = source_of(problem, axis) == SOURCE_MAX;
    const uint32_t first = is_max ? 0 : source_of(problem, axis) - SOURCE_RED;
    const size_t pixels = block->pixels;
    uint16_t colours[3][BLOCK_PIXELS];
    convert_ycbcr(problem, block, first, is_max ? 3 : first + 1, colours);
    EACH_PADDED (is_max ? pixels : 0)
        colours[0][i] = (uint16_t)max_u32(max_u32(colours[0][i], colours[1][i]), colours[2][i]);
    if (problem->stored.size == 2) {
        memcpy(to, colours[first], padded(pixels) * sizeof *to);
        return;
    }
    EACH_PADDED (pixels)
        ((unsigned char *)to)[i] = (unsigned char)colours[first][i];
}

/* Whether it is luma of whole bytes, which can pass the highest code neither before nor after. */
static bool is_plain_luma(const struct problem *problem, uint32_t axis)
{
    return max_code_of(problem) == UINT8_MAX && problem->stored.size == 1 &&
           source_of(problem, axis) == SOURCE_MIX && !(problem->colour.chroma_axes >> axis & 1);
}

struct codes vkhist_block_codes(const struct problem *problem, const struct block *block, uint32_t axis,
                                uint16_t *spare)
{
    const size_t size = problem->stored.size;
    if (!is_derived(problem, axis))
        return (struct codes){block->samples + problem->select[axis] * size, pixel_size(problem)};
    if (reads_ycbcr(problem)) {
        derive_from_ycbcr(problem, block, axis, spare);
    } else if (is_plain_luma(problem, axis)) {
        unsigned char words[BLOCK_PIXELS][4];
        const size_t last = padded(block->pixels) - 1;
        if (problem->channels == 3) {
            for (size_t i = 0; i < last; i++)
                memcpy(words[i], block->samples + 3 * i, 4);
            memcpy(words[last], (unsigned char[4]){0}, 4);
            memcpy(words[last], block->samples + 3 * last, 3);
        }
        mix_words(&problem->colour.params.mixes[axis], problem->channels == 3 ? words[0] : block->samples,
                  block->pixels, (unsigned char *)spare);
    } else if (size == 1) {
        derive_as(1, problem, block, axis, spare);
    } else {
        derive_as(2, problem, block, axis, spare);
    }
    return (struct codes){(const unsigned char *)spare, size};
}

size_t vkhist_light_entries(const struct problem *problem)
{
    if (decodes_whole_pixels(problem))
        return vkhist_light_lut_length(problem);
    return is_float(problem->type) && problem->stored.size <= 2 ? (size_t)1 << 8 * problem->stored.size : 0;
}

static float undecoded(const struct problem *problem, uint32_t code)
{
    return (float)min_u32(code, max_code_of(problem)) * problem->colour.params.units[0];
}

static float light_of(const struct problem *problem, uint32_t code)
{
    if (problem->colour.reading & READ_DECODING)
        return vkhist_light_lut_entry(
            problem, decodes_whole_pixels(problem) ? code : min_u32(code, max_code_of(problem)));
    if (!is_float(problem->stored))
        return undecoded(problem, code);
    double half = 0;
    vkhist_read_values(problem->stored, (const unsigned char *)&(uint16_t){(uint16_t)code}, 0, 1, &half);
    return (float)half;
}

void vkhist_light_write(const struct problem *problem, float *light)
{
    for (size_t code = 0; code < vkhist_light_entries(problem); code++)
        light[code] = light_of(problem, (uint32_t)code);
}

static void read_component(const struct problem *problem, const float *light, const struct block *block,
                           size_t index, float *restrict to)
{
    const size_t size = problem->stored.size;
    const size_t step = pixel_size(problem);
    const size_t pixels = block->pixels;
    const unsigned char *from = block->samples + index * size;
    if (size == sizeof *to) {
        EACH_PADDED (pixels)
            memcpy(&to[i], from + i * step, sizeof *to);
    } else if (problem->colour.reading & READ_DECODING && has_alpha(problem) &&
               index + 1 == problem->channels) {
        EACH_PADDED (pixels)
            to[i] = undecoded(problem, unsigned_at(size, from + i * step));
    } else {
        EACH_PADDED (pixels)
            to[i] = light[unsigned_at(size, from + i * step)];
    }
}

/* Each product is rounded in a statement of its own, so that no compiler fuses it with a sum. */
static void mix_light(const struct mix_params *mix, float (*restrict colours)[BLOCK_PIXELS], size_t pixels,
                      float *restrict to)
{
    const float weights[3] = {float_of(mix->weights[0]), float_of(mix->weights[1]),
                              float_of(mix->weights[2])};
    EACH_PADDED (pixels) {
        const float red = colours[0][i] * weights[0];
        const float green = colours[1][i] * weights[1];
        const float blue = colours[2][i] * weights[2];
        to[i] = red + green + blue;
    }
}

static inline float greater_of(float a, float b)
{
    return b > a || isnan(b) ? b : a;
}

/* The light of R, G and B. */
static void read_colours(const struct problem *problem, const float *light, const struct block *block,
                         float (*restrict colours)[BLOCK_PIXELS])
{
    const size_t pixels = block->pixels;
    uint16_t codes[3][BLOCK_PIXELS];
    if (reads_ycbcr(problem))
        convert_ycbcr(problem, block, 0, 3, codes);
    for (size_t k = 0; k < 3; k++) {
        if (!decodes_whole_pixels(problem)) {
            read_component(problem, light, block, k, colours[k]);
            continue;
        }
        const size_t size = problem->stored.size;
        EACH_PADDED (reads_ycbcr(problem) ? 0 : pixels)
            codes[k][i] = (uint16_t)min_u32(
                unsigned_at(size, block->samples + (i * problem->channels + k) * size), max_code_of(problem));
        EACH_PADDED (pixels)
            colours[k][i] = light[codes[k][i]];
    }
    if (!(problem->colour.reading & READ_HLG))
        return;
    float luminances[BLOCK_PIXELS];
    mix_light(&problem->colour.params.hlg_luminance, colours, pixels, luminances);
    EACH_PADDED (pixels) {
        const float gain = light[hlg_entry(problem, luminances[i])];
        for (size_t k = 0; k < 3; k++)
            colours[k][i] *= gain;
    }
}

const unsigned char *vkhist_block_floats(const struct problem *problem, const float *light,
                                         const struct block *block, uint32_t axis, float *spare)
{
    const size_t pixels = block->pixels;
    if (pixel_size(problem) == sizeof(float) && problem->channels == 1)
        return block->samples;
    if (!is_derived(problem, axis) && (!decodes_whole_pixels(problem) || problem->select[axis] == 3)) {
        read_component(problem, light, block, problem->select[axis], spare);
        return (const unsigned char *)spare;
    }
    float colours[3][BLOCK_PIXELS];
    read_colours(problem, light, block, colours);
    if (source_of(problem, axis) == SOURCE_MIX) {
        mix_light(&problem->colour.params.mixes[axis], colours, pixels, spare);
    } else if (source_of(problem, axis) == SOURCE_MAX) {
        EACH_PADDED (pixels)
            spare[i] = greater_of(greater_of(colours[0][i], colours[1][i]), colours[2][i]);
    } else {
        memcpy(spare, colours[problem->select[axis]], padded(pixels) * sizeof *spare);
    }
    return (const unsigned char *)spare;
}
