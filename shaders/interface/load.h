/* Where a dispatch finds its piece of the input. src/record/placement.c sets all of it. */
#ifndef VKHIST_INTERFACE_LOAD_H
#define VKHIST_INTERFACE_LOAD_H

#include "interface/common.h"

/* Pixels that an invocation takes at a time, where it loads pixels. */
#define LOAD_PIXELS 4

/* So many invocations read a patch of an image: PATCH_WIDTH side by side, each a column of LOAD_PIXELS.
 * On an H100, 16 and 32 wide are 1% and 3% slower. */
#define PATCH_INVOCATIONS 32
#define PATCH_WIDTH 8
#define PATCH_HEIGHT (LOAD_PIXELS * PATCH_INVOCATIONS / PATCH_WIDTH)

/* Each row is read as aligned vectors; what lies before and after them is read as single samples. */
struct load_params {
    uint32_t start; /* bytes from the descriptor's offset to the first sample */
    uint32_t pitch; /* 0 for one row */
    uint32_t row_vectors;
    uint32_t row_singles;
    uint32_t vectors; /* in all rows */
    uint32_t singles;
};

/* The samples, the mask or the weights in a buffer. In bytes. */
struct plane_params {
    uint32_t start; /* from the descriptor's offset to the piece's first pixel */
    uint32_t pitch;
    uint32_t image_pitch;
};

/* Pixel (x, y) of image i is texel (x * step + left, y * step + top) of layer i + first_layer. */
struct texel_params {
    uint32_t left;
    uint32_t top;
    uint32_t step;
    uint32_t level;
    uint32_t first_layer;
    uint32_t size; /* of the level: its width, and above 16 bits its height */
};

/* A piece is one rectangle of some images. Each cell that it touches has a row of workgroups. */
struct piece_params {
    uint32_t x; /* in the region */
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t first_image;
    uint32_t cells;
    /* The size of the area that the tiles divide, over their number. Dividing here spares every invocation
     * that. */
    uint32_t tile_width;
    uint32_t tile_height;
    /* Each has a number across, and above 16 bits one down. */
    uint32_t remainders; /* of those two divisions */
    uint32_t first_tile; /* that the piece touches */
    uint32_t last_tile;
    uint32_t corner_tile; /* the last of the whole region */
};

#endif
