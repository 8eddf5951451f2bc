/* CLAHE's blend of four LUTs, for a block at a time. vkhist_clahe_level is its plain form. */
#pragma once

#include "cpu/blocks.h"
#include "desc/settings.h"

/* One entry of the four LUTs around a corner of the tiles, so that a pixel takes one look-up. Each word has
 * the left one in its low half. At the region's edge, a tile stands in for its missing neighbour. */
struct corner_entry {
    uint32_t above, below;
};

/* In one image. */
static inline size_t corner_count(const struct problem *problem)
{
    return (problem->tiles[ACROSS] + (size_t)1) * (problem->tiles[DOWN] + 1);
}

/* Writes the entries of one corner, from the image's LUTs. */
void vkhist_corner_write(const struct problem *problem, const uint16_t *luts, size_t corner,
                         struct corner_entry *entries);

/* What all the rows of a block's columns share. */
struct columns {
    uint32_t corners[BLOCK_PIXELS]; /* where the nearest one's entries start, in a row of corners */
    float shares[BLOCK_PIXELS];
    size_t count;
};

void vkhist_columns_find(const struct problem *problem, const struct apply_params *apply, uint32_t first,
                         size_t count, struct columns *columns);

/* `corners` are those of the image, and `values` those of the columns in row `y`. */
void vkhist_blend_levels(const struct problem *problem, const struct apply_params *apply,
                         const struct corner_entry *corners, const struct columns *columns, uint32_t y,
                         const uint16_t *values, uint16_t *levels);
