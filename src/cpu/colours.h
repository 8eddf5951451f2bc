/* The codes that an axis counts of a block's pixels. reference/colours.c is the plain form of these. */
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

/* R', G' and B' of a block of Y'CbCr, from `first` up to `end`. */
void vkhist_convert_ycbcr(const struct problem *problem, const struct block *block, uint32_t first,
                          uint32_t end, uint16_t (*restrict colours)[BLOCK_PIXELS]);
