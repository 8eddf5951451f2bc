/* One thread's 32-bit counters for one histogram. Neighbouring samples go to different copies of them, called
 * stripes, so that equal ones do not wait for each other's store. */
#pragma once

#include "cpu/colours.h"

struct table_format {
    uint32_t keys;
    uint32_t striped_keys; /* the first ones, which alone have stripes; or 0 */
    uint32_t words;        /* in all */
};

/* For so many samples at most. */
struct table_format vkhist_table_format(uint32_t keys, uint64_t samples);

/* Zeroed, it is empty. */
struct key_table {
    uint32_t end;       /* no key from here on has a count; a multiple of VECTOR_PIXELS */
    uint32_t spare[15]; /* the rest of the cache line */
    uint32_t counts[];  /* the first stripe has every key */
};

/* Counts a block's keys. They have `size` bytes: 1, 2 or 4. */
void vkhist_table_add(const struct table_format *format, struct key_table *table, struct codes keys,
                      size_t size, size_t count);

/* Counts the first three bytes of each pixel of 3 or 4, in tables of codes that follow one another. With four
 * tables it also counts the last byte, if that is the same throughout. Returns how many it counted. */
uint32_t vkhist_tables_add_rgb(struct key_table *first, uint32_t tables, struct codes pixels, size_t count);

/* Moves all the counts to the first stripe. */
void vkhist_table_collapse(const struct table_format *format, struct key_table *table);

/* Adds `from` to `to`, and zeroes it. `count` is a multiple of VECTOR_PIXELS. */
void vkhist_move_counts(uint32_t *restrict to, uint32_t *restrict from, size_t count);
