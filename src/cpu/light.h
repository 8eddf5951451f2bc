/* The floats that an axis counts of a block's pixels. reference/colours.c is the plain form of these. */
#pragma once

#include "cpu/colours.h"

/* Floats in the LUT from a stored sample to the value that is mixed or counted; 0 if there needs to be none.
 */
size_t vkhist_light_entries(const struct problem *problem);
void vkhist_light_write(const struct problem *problem, float *light);

/* Room for one block. Its axes share the colours, so clear `has_colours` before the first. */
struct block_light {
    bool has_colours;
    float colours[3][BLOCK_PIXELS];
    float values[BLOCK_PIXELS];
};

/* For a problem that counts f16 or f32: the block's, as f32. They are written to `room` unless they lie so.
 */
const unsigned char *vkhist_block_floats(const struct problem *problem, const float *light,
                                         const struct block *block, uint32_t axis, struct block_light *room);
