/* Makes the benchmark's inputs. */
#include "commands/bench/works.h"

#include <math.h>

/* Bursts are made to hurt the hot-key cache: noise keeps it full, while hot values come and go faster than it
 * is renewed. They are several, and mixed with the noise, so that there are no runs to merge either. */
#define BURST_LENGTH 16384
#define BURST_VALUES 4

/* Stripes and short runs are made to hurt what the kernels do with a vector of this many bytes. */
#define VECTOR_SIZE 16

/* The random bits for sample `i` of `n`, where a sample has `size` bytes. */
static uint32_t draw(enum pattern pattern, uint64_t i, uint64_t n, uint32_t size)
{
    const uint32_t one_value = mix(0xc0ffee);
    uint32_t r = mix((uint32_t)i + 1);
    switch (pattern) {
    case CONSTANT:
        return one_value;
    case LOW_ENTROPY:
        return r & mix(r + 1) & mix(r + 2);
    case ZIPF:
        return mix((mix(r) & 0xfffff) >> r % 21);
    case LATE_HOT:
        return i < n / 16 ? r : one_value;
    case LATE_FEW:
        return i < n / 16 ? r : mix(one_value + r % 64);
    case BURSTS:
        return mix(r) % 2 ? r
                          : mix((uint32_t)(i / BURST_LENGTH) * BURST_VALUES + r % BURST_VALUES + one_value);
    case STRIPES:
        return i * size / VECTOR_SIZE % 2 ? mix(one_value + (uint32_t)i % 4) : r;
    case SHORT_RUNS:
        return mix((uint32_t)(i * size / VECTOR_SIZE) + 1);
    default:
        return r;
    }
}

/* A frame shows the photo's top left corner, repeated if it is smaller. A large input repeats all of it. */
static void fill_photo(const struct row *row, uint8_t *samples, uint64_t first, uint64_t end)
{
    const struct source *photo = row->photo;
    const uint64_t width = row->work->width ? row->work->width : photo->width;
    const uint32_t channels = row->work->channels;
    const size_t size = vkhist_type_size(photo->type);
    const size_t step = photo->channels < 3 ? 0 : size;
    uint64_t x = first % width;
    for (uint64_t pixel = first; pixel < end; x = 0) {
        const uint8_t *line =
            photo->piece.samples + pixel / width % photo->height * photo->width * source_pixel_size(photo);
        for (; x < width && pixel < end; x++, pixel++) {
            const uint8_t *from = line + x % photo->width * source_pixel_size(photo);
            uint8_t *to = samples + pixel * channels * size;
            for (uint32_t c = 0; c < channels; c++) {
                for (size_t byte = 0; byte < size; byte++)
                    *to++ = c == 3 ? 255 : from[c * step + byte];
            }
        }
    }
}

static void fill_integers(const struct row *row, void *samples, uint64_t first, uint64_t end)
{
    const uint32_t size = vkhist_type_size(row->work->type);
    const uint32_t range = (uint32_t)row->desc.hi;
    const uint64_t n = row->samples_size / size;
    if (size == 1 && row->pattern != SORTED) {
        for (uint64_t i = first / 4; i < end / 4; i++)
            ((uint32_t *)samples)[i] = draw(row->pattern, i, n / 4, 4);
        return;
    }
    for (uint64_t i = first; i < end; i++) {
        uint32_t value =
            row->pattern == SORTED ? (uint32_t)(i * range / n) : draw(row->pattern, i, n, size) % range;
        if (size == 1)
            ((uint8_t *)samples)[i] = (uint8_t)value;
        else if (size == 2)
            ((uint16_t *)samples)[i] = (uint16_t)value;
        else
            ((uint32_t *)samples)[i] = value;
    }
}

/* 24 bits, from 0 up to 1. */
static float unit_float(uint32_t r)
{
    return (float)(r >> 8) * 0x1p-24F;
}

static void fill_floats(const struct row *row, float *samples, uint64_t first, uint64_t end)
{
    const uint64_t n = row->desc.width;
    for (uint64_t i = first; i < end; i++) {
        const uint32_t r =
            row->pattern == SORTED ? (uint32_t)((i << 32) / n) : draw(row->pattern, i, n, sizeof(float));
        samples[i] = unit_float(r);
        /* Box and Muller's transform. */
        if (row->pattern == NORMAL)
            samples[i] =
                0.5F + 0.125F * sqrtf(-2 * logf(1 - samples[i])) * cosf(2 * (float)M_PI * unit_float(mix(r)));
    }
}

void generate(const struct row *row, unsigned char *input, uint64_t first, uint64_t end)
{
    const uint32_t channels = row->work->channels;
    if (row->pattern == PHOTO)
        fill_photo(row, input, first, end);
    else if (row->work->type == VKHIST_F32)
        fill_floats(row, (float *)input, first, end);
    else
        fill_integers(row, input, first * channels, end * channels);
    for (uint64_t i = first; row->desc.weights && i < end; i++)
        ((float *)(input + row->samples_size))[i] = unit_float(mix(~(uint32_t)i));
}
