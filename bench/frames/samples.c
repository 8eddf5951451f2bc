/* Makes a work's input: the content in its type, and its mask or weights. */
#include "pictures.h"

#include "commands/bench/hash.h"

#include <math.h>

#define LARGE_HEIGHT 8192
#define PLANE_ALIGNMENT 256

static size_t aligned(size_t size)
{
    return (size + PLANE_ALIGNMENT - 1) / PLANE_ALIGNMENT * PLANE_ALIGNMENT;
}

struct picture picture_of(const struct frames *frames, const struct picture_work *work)
{
    struct picture picture = {.frames = frames, .work = work, .desc = work->desc};
    vkhist_desc *desc = &picture.desc;
    desc->channels += desc->channels == 0;
    desc->width = work->millions ? (work->millions << 20) / LARGE_HEIGHT / frames->shrink : frames->width;
    desc->height = work->millions ? LARGE_HEIGHT / frames->shrink : frames->height;
    if (desc->tile_columns > desc->width)
        desc->tile_columns /= frames->shrink;
    if (desc->bins > desc->width * desc->height)
        desc->bins /= frames->shrink;
    const size_t pixels = (size_t)(desc->width * desc->height);
    picture.samples_size = pixels * desc->channels * vkhist_type_size(desc->type);
    picture.second_plane = aligned(picture.samples_size);
    picture.size = picture.second_plane +
                   aligned(pixels * (desc->weights ? sizeof(float) : (desc->flags & VKHIST_MASKED) != 0));
    return picture;
}

static double uniform(uint32_t seed)
{
    return (mix(seed) + 0.5) * 0x1p-32;
}

/* By Box and Muller's method. */
static double normal(uint32_t seed)
{
    return 0.5 + 0.125 * sqrt(-2 * log(uniform(seed))) * cos(2 * M_PI * uniform(~seed));
}

/* Deeper types fill their low bits: with noise, unless the content is made of flat colours. Floats hold the
 * square. */
static void write_sample(const struct picture *picture, size_t index, uint8_t code, bool is_alpha)
{
    const enum content content = picture->frames->content;
    const uint32_t seed = (uint32_t)index + 1;
    const uint32_t deep =
        (uint32_t)code << 8 | (is_alpha || content == FLAT || content == BARS ? code : mix(~seed) >> 24);
    const double light =
        picture->work->is_normal && content == PHOTO ? normal(seed) : deep / 65535.0 * deep / 65535.0;
    void *samples = picture->bytes;
    if (picture->desc.type == VKHIST_U8)
        ((uint8_t *)samples)[index] = code;
    else if (picture->desc.type == VKHIST_U16)
        ((uint16_t *)samples)[index] =
            (uint16_t)(picture->work->depth ? deep >> (16 - picture->work->depth) : deep);
    else if (picture->desc.type == VKHIST_F16)
        ((uint16_t *)samples)[index] = half_of(light);
    else if (picture->desc.type == VKHIST_F32)
        ((float *)samples)[index] = (float)light;
    else
        ((double *)samples)[index] = light;
}

/* Of a picture with one channel: green, or what its mosaic has there. That is Bayer's or X-Trans. */
static size_t colour_of(const char *mosaic, size_t x, size_t y)
{
    if (!mosaic)
        return 1;
    const bool is_bayer = mosaic[4] == 0;
    const char letter = mosaic[is_bayer ? y % 2 * 2 + x % 2 : y % 6 * 7 + x % 6];
    return letter == 'R' ? 0 : letter == 'G' ? 1 : 2;
}

void picture_fill(void *data, size_t row)
{
    const struct picture *picture = data;
    const vkhist_desc *desc = &picture->desc;
    const double down = (2.0 * (double)row + 1) / (double)desc->height - 1;
    void *second = picture->bytes + picture->second_plane;
    for (uint32_t x = 0; x < desc->width; x++) {
        const size_t pixel = row * (size_t)desc->width + x;
        const double across = (2.0 * x + 1) / (double)desc->width - 1;
        const uint8_t in_ellipse = across * across + down * down <= 1 ? 255 : 0;
        uint8_t rgba[4] = {[3] = desc->flags & VKHIST_SKIP_TRANSPARENT ? in_ellipse : 255};
        colour_at(picture->frames, x, (uint32_t)row, (uint32_t)desc->width, rgba);
        for (uint32_t i = 0; i < desc->channels; i++)
            write_sample(picture, pixel * desc->channels + i,
                         rgba[desc->channels == 1 ? colour_of(desc->mosaic, x, row) : i], i == 3);
        if (desc->weights)
            ((float *)second)[pixel] = (float)uniform(mix((uint32_t)pixel));
        else if (desc->flags & VKHIST_MASKED)
            ((uint8_t *)second)[pixel] = in_ellipse;
    }
}
