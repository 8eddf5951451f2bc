/* Turns a picture from how it is stored to how it is meant to be seen. */
#include "common/report.h"
#include "read/depth.h"
#include "read/read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void fill_range(const struct source *picture)
{
    const struct appearance *appearance = &picture->appearance;
    for (size_t i = 0; appearance->bits != 0 && i < picture->size; i++)
        picture->buffer[i] = (unsigned char)(picture->buffer[i] * 255 / ((1 << appearance->bits) - 1));
    if (!appearance->zero_is_white || source_codes(picture) == 0)
        return;
    const uint32_t white = source_codes(picture) - 1;
    uint16_t *deep = (void *)picture->buffer;
    for (size_t i = 0; i < source_pixels(picture) * picture->channels; i += picture->channels) {
        if (picture->type == VKHIST_U8)
            picture->buffer[i] ^= UINT8_MAX;
        else
            deep[i] = deep[i] < white ? (uint16_t)(white - deep[i]) : 0;
    }
}

static bool turn_upright(struct source *picture)
{
    /* By orientation: whether the stored columns and rows run backwards, and whether the two trade places. */
    static const bool turns[][3] = {[2] = {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1},
                                    {0, 1, 1},       {1, 1, 1}, {1, 0, 1}};
    if (picture->appearance.orientation < 2 || picture->appearance.orientation >= COUNT_OF(turns))
        return true;
    const bool *turn = turns[picture->appearance.orientation];
    const size_t size = source_pixel_size(picture);
    const size_t width = (size_t)picture->width;
    const size_t height = (size_t)picture->height;
    unsigned char *upright = malloc((size_t)picture->size);
    if (!upright)
        return FAILED("%s: out of memory", picture->input.name);
    for (size_t i = 0; i < width * height; i++) {
        const size_t x = turn[0] ? width - 1 - i % width : i % width;
        const size_t y = turn[1] ? height - 1 - i / width : i / width;
        memcpy(upright + (turn[2] ? x * height + y : y * width + x) * size, picture->buffer + i * size, size);
    }
    free(picture->buffer);
    picture->buffer = upright;
    picture->width = turn[2] ? height : width;
    picture->height = turn[2] ? width : height;
    return true;
}

bool picture_open(struct source *picture, const char *path, const struct read_as *as)
{
    if (!source_open(picture, path, as) || !source_make_whole(picture))
        return false;
    const char *name = picture->input.name;
    if (source_pixels(picture) == 0)
        return FAILED("%s: has no pixels", name);
    if (picture->images > 1)
        return FAILED("%s: has %" PRIu64 " images, not one%s", name, picture->images,
                      picture->is_picture ? "" : "; if its last axis is colours, give --channels");
    find_depth(picture);
    fill_range(picture);
    return turn_upright(picture);
}
