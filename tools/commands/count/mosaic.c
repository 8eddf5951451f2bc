#include "commands/count/mosaic.h"

#include <ctype.h>
#include <string.h>

struct mosaic_text mosaic_from(const struct mosaic *mosaic, uint64_t x, uint64_t y)
{
    struct mosaic_text pattern = {""};
    char *end = pattern.text;
    for (uint32_t row = 0; row < mosaic->height; row++) {
        if (row != 0)
            *end++ = '/';
        for (uint32_t column = 0; column < mosaic->width; column++)
            *end++ = mosaic->rows[(y + row) % mosaic->height][(x + column) % mosaic->width];
    }
    return pattern;
}

void describe_mosaic(const struct mosaic_text *pattern, vkhist_desc *desc)
{
    desc->mosaic = pattern->text;
    desc->selected = 0;
    memset(desc->select, 0, sizeof desc->select);
}

const char *mosaic_colour_name(const struct mosaic *mosaic, uint32_t colour)
{
    static const char *const names[][VKHIST_MAX_CHANNELS] = {{"R", "G", "B", "ch3"},
                                                             {"ch0", "ch1", "ch2", "ch3"}};
    return names[isdigit((unsigned char)mosaic->rows[0][0]) != 0][colour];
}

void mosaic_select(const struct mosaic *mosaic, uint32_t colour, vkhist_rect row, const uint8_t *mask,
                   uint8_t *selected)
{
    for (size_t start = 0; start < mosaic->width; start++) {
        const char own = mosaic->rows[row.y % mosaic->height][(row.x + start) % mosaic->width];
        const bool has_colour = own == "RGB3"[colour] || own == "0123"[colour];
        for (size_t x = start; x < row.width; x += mosaic->width)
            selected[x] = has_colour && (!mask || mask[x]);
    }
}
