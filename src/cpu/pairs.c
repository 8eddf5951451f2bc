#include "cpu/pairs.h"

#include "base/numbers.h"

#include <stdlib.h>

/* The mean step from a pixel to the next, past which pairs are slower than bytes. */
#define NEAR_CODES 16

/* Of the channels, in one round of the loop. */
#define PERIODS 8

/* By the first few. */
static bool are_smooth(const unsigned char *bytes, size_t channels)
{
    int distance = 0;
    for (size_t i = 0; i < VECTOR_PIXELS; i++)
        distance += abs(bytes[i] - bytes[i + channels]);
    return distance < NEAR_CODES * VECTOR_PIXELS;
}

static ALWAYS_INLINE void add_period(size_t pairs, uint32_t *tables, const unsigned char *at, uint32_t times)
{
    tables[at[0] | (size_t)at[1] << 8] += times;
    if (pairs > 1)
        (tables + PAIR_TABLE_WORDS)[at[2] | (size_t)at[3] << 8] += times;
    if (pairs > 2)
        (tables + 2 * PAIR_TABLE_WORDS)[at[4] | (size_t)at[5] << 8] += times;
}

static ALWAYS_INLINE void add_four_periods(size_t pairs, uint32_t *tables, const unsigned char *at)
{
    add_period(pairs, tables, at, 1);
    add_period(pairs, tables, at + 2 * pairs, 1);
    add_period(pairs, tables, at + 4 * pairs, 1);
    add_period(pairs, tables, at + 6 * pairs, 1);
}

static ALWAYS_INLINE void add_pairs_as(size_t pairs, uint32_t *tables, const unsigned char *at,
                                       const unsigned char *end)
{
    const size_t period = 2 * pairs;
    const size_t round = PERIODS * period;
    const size_t far = (round - sizeof(uint64_t)) / period * period;
    for (; at != end; at += round) {
        prefetch(at, PREFETCH_DISTANCE);
        /* In a flat colour, each increment would wait for the one before. */
        if (memcmp(at, at + far, sizeof(uint64_t)) == 0 && memcmp(at, at + period, round - period) == 0) {
            add_period(pairs, tables, at, PERIODS);
        } else {
            add_four_periods(pairs, tables, at);
            add_four_periods(pairs, tables, at + round / 2);
        }
    }
}

size_t vkhist_pairs_add(uint32_t *tables, uint32_t channels, const unsigned char *bytes, size_t pixels)
{
    if (pixels < (size_t)2 * VECTOR_PIXELS || !are_smooth(bytes, channels))
        return 0;
    pixels -= pixels % VECTOR_PIXELS;
    const unsigned char *end = bytes + pixels * channels;
    if (channels == 3)
        add_pairs_as(3, tables, bytes, end);
    else if (channels == 4)
        add_pairs_as(2, tables, bytes, end);
    else
        add_pairs_as(1, tables, bytes, end);
    return pixels;
}

void vkhist_pairs_split(uint32_t *restrict table, uint32_t *first, uint32_t *second)
{
    for (size_t row = 0; row < BYTE_CODES; row++, table += BYTE_CODES) {
        uint32_t sum = 0;
        for (size_t code = 0; code < BYTE_CODES; code++) {
            sum += table[code];
            first[code] += table[code];
        }
        second[row] += sum;
        if (sum != 0)
            memset(table, 0, BYTE_CODES * sizeof *table);
    }
}
