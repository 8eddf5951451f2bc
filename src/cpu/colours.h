/* The values that an axis counts of a block's pixels. reference/colours.c is the plain form of these. */
#pragma once

#include "cpu/blocks.h"

#include <string.h>

/* Samples that lie `step` bytes apart. */
struct codes {
    const unsigned char *first;
    size_t step;
};

/* A code or a key of 1, 2 or 4 bytes, at any address. */
static ALWAYS_INLINE uint32_t unsigned_at(size_t size, const unsigned char *from)
{
    uint16_t narrow = 0;
    uint32_t wide = 0;
    if (size == sizeof narrow)
        memcpy(&narrow, from, sizeof narrow);
    if (size == sizeof wide)
        memcpy(&wide, from, sizeof wide);
    return size == 1 ? *from : narrow | wide;
}

/* For an axis that counts a stored sample, or derives a code. Those are written to `spare`, with room for a
 * block. */
struct codes vkhist_block_codes(const struct problem *problem, const struct block *block, uint32_t axis,
                                uint16_t *spare);

/* Floats in the LUT from a stored sample to the value that is mixed or counted; 0 if there needs to be none.
 */
size_t vkhist_light_entries(const struct problem *problem);
void vkhist_light_write(const struct problem *problem, float *light);

/* For a problem that counts f16 or f32: the block's, as f32. They are written to `spare` unless they lie so.
 */
const unsigned char *vkhist_block_floats(const struct problem *problem, const float *light,
                                         const struct block *block, uint32_t axis, float *spare);
