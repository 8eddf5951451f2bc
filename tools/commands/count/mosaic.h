/* --mosaic: the pattern as it lies on a part of the picture. */
#pragma once

#include "args/options.h"

struct mosaic_text {
    char text[VKHIST_MAX_MOSAIC * (VKHIST_MAX_MOSAIC + 1)];
};

/* For vkhist_desc.mosaic: the pattern from pixel x,y on. */
struct mosaic_text mosaic_from(const struct mosaic *mosaic, uint64_t x, uint64_t y);

/* The pattern takes the place of the selection. It must last as long as the description. */
void describe_mosaic(const struct mosaic_text *pattern, vkhist_desc *desc);

const char *mosaic_colour_name(const struct mosaic *mosaic, uint32_t colour);

/* For each pixel of a row that starts at x,y: whether it has the colour, and passes `mask` if there is one.
 */
void mosaic_select(const struct mosaic *mosaic, uint32_t colour, vkhist_rect row, const uint8_t *mask,
                   uint8_t *selected);
