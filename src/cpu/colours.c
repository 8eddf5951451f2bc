#include "cpu/colours.h"

#include "base/numbers.h"
#include "cpu/reference/video.h"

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
    const uint32_t source = source_of(problem, axis);
    const uint32_t max_code = max_code_of(problem);
    const size_t step = pixel_size(problem);
    const unsigned char *pixel = block->samples;
    for (size_t i = 0, end = padded(block->pixels); i < end; i++, pixel += step) {
        const uint32_t codes[3] = {unsigned_at(size, pixel), unsigned_at(size, pixel + size),
                                   unsigned_at(size, pixel + 2 * size)};
        const uint32_t sum = min_u32(codes[0], max_code) * mix.weights[0] +
                             min_u32(codes[1], max_code) * mix.weights[1] +
                             min_u32(codes[2], max_code) * mix.weights[2] + mix.bias;
        const uint32_t value = source == SOURCE_MIX   ? min_u32(sum >> MIX_BITS, max_code)
                               : source == SOURCE_MAX ? max_u32(max_u32(codes[0], codes[1]), codes[2])
                                                      : min_u32(min_u32(codes[0], codes[1]), codes[2]);
        if (size == 1)
            ((unsigned char *)to)[i] = (unsigned char)value;
        else
            to[i] = (uint16_t)value;
    }
}

/* The samples are parted first, so that the rest is done by vectors. */
void vkhist_convert_ycbcr(const struct problem *problem, const struct block *block, uint32_t first,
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
    const uint32_t source = source_of(problem, axis);
    const uint32_t first = source < SOURCE_RED ? 0 : source - SOURCE_RED;
    const size_t pixels = block->pixels;
    uint16_t colours[3][BLOCK_PIXELS];
    vkhist_convert_ycbcr(problem, block, first, source < SOURCE_RED ? 3 : first + 1, colours);
    EACH_PADDED (source == SOURCE_MIN ? pixels : 0)
        colours[0][i] = (uint16_t)min_u32(min_u32(colours[0][i], colours[1][i]), colours[2][i]);
    EACH_PADDED (source == SOURCE_MAX ? pixels : 0)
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
