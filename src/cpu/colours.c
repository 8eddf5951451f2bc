#include "cpu/colours.h"

#include "base/numbers.h"
#include "desc/colour.h"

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
    if (is_plain_luma(problem, axis)) {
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
    return is_float(problem->type) && problem->stored.size <= 2 ? (size_t)1 << 8 * problem->stored.size : 0;
}

static float undecoded(const struct problem *problem, uint32_t code)
{
    return (float)min_u32(code, max_code_of(problem)) * problem->colour.params.units[0];
}

static float light_of(const struct problem *problem, uint16_t code)
{
    if (problem->colour.reading & READ_DECODING)
        return vkhist_srgb_to_linear(min_u32(code, max_code_of(problem)), max_code_of(problem));
    if (!is_float(problem->stored))
        return undecoded(problem, code);
    double half = 0;
    vkhist_read_values(problem->stored, (const unsigned char *)&code, 0, 1, &half);
    return (float)half;
}

void vkhist_light_write(const struct problem *problem, float *light)
{
    for (size_t code = 0; code < vkhist_light_entries(problem); code++)
        light[code] = light_of(problem, (uint16_t)code);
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
static void derive_light(const struct problem *problem, const float *light, const struct block *block,
                         uint32_t axis, float *restrict to)
{
    const size_t pixels = block->pixels;
    const bool is_mix = source_of(problem, axis) == SOURCE_MIX;
    EACH_PADDED (pixels)
        to[i] = is_mix ? -0.0F : -INFINITY;
    for (size_t index = 0; index < 3; index++) {
        const float weight = float_of(problem->colour.params.mixes[axis].weights[index]);
        float component[BLOCK_PIXELS];
        read_component(problem, light, block, index, component);
        if (is_mix) {
            EACH_PADDED (pixels) {
                const float term = component[i] * weight;
                to[i] += term;
            }
        } else {
            EACH_PADDED (pixels)
                to[i] = component[i] > to[i] || isnan(component[i]) ? component[i] : to[i];
        }
    }
}

const unsigned char *vkhist_block_floats(const struct problem *problem, const float *light,
                                         const struct block *block, uint32_t axis, float *spare)
{
    if (pixel_size(problem) == sizeof(float) && problem->channels == 1)
        return block->samples;
    if (is_derived(problem, axis))
        derive_light(problem, light, block, axis, spare);
    else
        read_component(problem, light, block, problem->select[axis], spare);
    return (const unsigned char *)spare;
}
