/* Counts bytes two at a time, with a counter for each pair of codes. That halves the increments. It pays
 * where a picture is smooth, since the counters in use then stay in the L1 cache. */
#pragma once

#include "cpu/blocks.h"

/* Of one table. The gap is there for the reason that stripes have one. */
#define PAIR_TABLE_WORDS ((size_t)BYTE_CODES * BYTE_CODES + VECTOR_PIXELS)

/* After so many pairs the channels repeat, and each of those has a table: RG, BR and GB; or RG and BA. */
static inline uint32_t pair_tables(uint32_t channels)
{
    return channels % 2 ? channels : channels / 2;
}

/* Returns how many of the first pixels it counted: none, unless they are smooth. */
size_t vkhist_pairs_add(uint32_t *tables, uint32_t channels, const unsigned char *bytes, size_t pixels);

/* Adds one table to the counts of its first bytes and to those of its second, which may be the same; and
 * zeroes it. */
void vkhist_pairs_split(uint32_t *restrict table, uint32_t *first, uint32_t *second);
