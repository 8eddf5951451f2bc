/* CLAHE's blend of four LUTs, for a block at a time. vkhist_clahe_level is its plain form. */
#pragma once

#include "cpu/blocks.h"
#include "desc/settings.h"

/* What all the rows of a block's columns share. */
struct columns {
    uint32_t luts[2][BLOCK_PIXELS]; /* where those to the left and the right start, in a row of LUTs */
    float shares[BLOCK_PIXELS];
    size_t count;
};

void vkhist_columns_find(const struct problem *problem, const struct apply_params *apply, uint32_t first,
                         size_t count, struct columns *columns);

/* `luts` are those of the image, and `values` those of the columns in row `y`. */
void vkhist_blend_levels(const struct problem *problem, const struct apply_params *apply,
                         const uint16_t *luts, const struct columns *columns, uint32_t y,
                         const uint16_t *values, uint16_t *levels);
