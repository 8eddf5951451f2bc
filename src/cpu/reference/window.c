#include "cpu/reference/window.h"

#include "base/numbers.h"
#include "cpu/reference/values.h"

#include <string.h>

#define MOST_SAMPLES ((size_t)BLOCK_PIXELS * VKHIST_MAX_CHANNELS)

struct window_params vkhist_window_of(float lo, float hi)
{
    return (struct window_params){lo, (float)WINDOW_MAX_CODE /
                                          fminf(fmaxf(hi - lo, MIN_WINDOW_WIDTH), MAX_WINDOW_WIDTH)};
}

/* Zeros follow them, as far as the loops over vectors read. */
static void read_floats(struct type type, const unsigned char *restrict samples, size_t count,
                        float *restrict values)
{
    uint16_t words[MOST_SAMPLES];
    unsigned char *copy = type.size == 2 ? (void *)words : (void *)values;
    memcpy(copy, samples, count * type.size);
    memset(copy + count * type.size, 0, (padded(count) - count) * type.size);
    EACH_PADDED (!is_float(type) && type.size == 2 ? count : 0)
        values[i] = (int16_t)words[i];
    EACH_PADDED (is_float(type) && type.size == 2 ? count : 0) {
        const uint32_t size = words[i] & 0x7fffU;
        const uint32_t denormal = bits_of((float)(int32_t)size * 0x1p-24F);
        const uint32_t normal = (size << 13) + (112U << 23) + (size >= 0x7c00 ? 112U << 23 : 0);
        const uint32_t is_denormal = 0 - (uint32_t)(size < 0x400);
        values[i] = float_of((denormal & is_denormal) | (normal & ~is_denormal) | (words[i] & 0x8000U) << 16);
    }
}

static bool has_nan(const float *values, size_t count)
{
    uint32_t found = 0;
    EACH_PADDED (count)
        found |= (bits_of(values[i]) & INT32_MAX) > bits_of(INFINITY);
    return found != 0;
}

static bool has_nan_colour(const struct problem *problem, const float *pixel)
{
    return isnan(pixel[0]) || (problem->channels >= 3 && (isnan(pixel[1]) || isnan(pixel[2])));
}

void vkhist_window_codes(const struct problem *problem, const unsigned char *samples, size_t count,
                         unsigned char *codes, unsigned char *present)
{
    const struct window_params window = problem->window.params;
    const size_t channels = problem->channels;
    float values[MOST_SAMPLES];
    uint16_t words[MOST_SAMPLES];
    read_floats(problem->window.type, samples, count * channels, values);
    /* As integers, the bits of floats that are not negative keep their order. With 2^23 added, the nearest
     * whole number is in the low bits. */
    EACH_PADDED (count *channels) {
        const int32_t place = (int32_t)bits_of((values[i] - window.origin) * window.scale);
        const int32_t most = (int32_t)bits_of((float)WINDOW_MAX_CODE);
        words[i] = (uint16_t)bits_of(float_of((uint32_t)(place < 0      ? 0
                                                         : place < most ? place
                                                                        : most)) +
                                     0x1p23F);
    }
    for (size_t i = channels - 1; has_alpha(problem) && i < count * channels; i += channels)
        words[i] = values[i] != 0;
    for (size_t i = has_nan(values, count * channels) ? 0 : count; i < count; i++)
        present[i] = has_nan_colour(problem, values + i * channels) ? 0 : present[i];
    memcpy(codes, words, count * channels * sizeof *words);
}

void vkhist_window_samples(const struct problem *problem, const unsigned char *codes, size_t count,
                           unsigned char *samples)
{
    const struct type type = problem->window.type;
    const size_t channels = problem->channels;
    const size_t length = count * channels;
    float before[MOST_SAMPLES];
    float floats[MOST_SAMPLES];
    uint16_t words[MOST_SAMPLES];
    read_floats(type, samples, length, before);
    memcpy(words, codes, length * sizeof *words);
    memset(words + length, 0, (padded(length) - length) * sizeof *words);
    EACH_PADDED (is_float(type) ? length : 0)
        floats[i] = (float)words[i] * (1.0F / WINDOW_MAX_CODE);
    EACH_PADDED (is_float(type) && type.size == 2 ? length : 0)
        words[i] = (uint16_t)HALF_OF_CODE((uint32_t)words[i], bits_of(floats[i]));
    EACH_PADDED (is_float(type) ? 0 : length)
        words[i] ^= 0x8000;

    unsigned char *after = type.size == 2 ? (void *)words : (void *)floats;
    const size_t size = channels * type.size;
    if (has_alpha(problem))
        vkhist_copy_samples(type.size, samples + size - type.size, size, count, after + size - type.size,
                            size);
    for (size_t i = has_nan(before, length) ? 0 : count; i < count; i++) {
        if (has_nan_colour(problem, before + i * channels))
            memcpy(after + i * size, samples + i * size, size);
    }
    memcpy(samples, after, count * size);
}
