#include "cpu/tables.h"

#include "base/numbers.h"

#ifndef STRIPES
#define STRIPES 4
#endif

/* Codes of 12 bits, or so many bins. More would not fit in the L1 cache. */
#define MAX_STRIPED_KEYS (4096 + VECTOR_PIXELS)

/* Stripes that were a multiple of 4 KiB apart would make loads wait for stores to another. */
#define STRIPE_GAP VECTOR_PIXELS

#define UNROLL 8

struct table_format vkhist_table_format(uint32_t keys, uint64_t samples)
{
    struct table_format format = {.keys = (uint32_t)padded(keys)};
    format.striped_keys = min_u32(format.keys, MAX_STRIPED_KEYS);
    if (samples < (uint64_t)STRIPES * format.striped_keys)
        format.striped_keys = 0;
    format.words = (uint32_t)(sizeof(struct key_table) / sizeof(uint32_t)) + format.keys +
                   (STRIPES - 1) * (format.striped_keys + STRIPE_GAP);
    return format;
}

static uint32_t *stripe_of(const struct table_format *format, struct key_table *table, size_t stripe)
{
    return table->counts +
           (stripe == 0 ? 0 : format->keys + stripe * STRIPE_GAP + (stripe - 1) * format->striped_keys);
}

static inline uint32_t key_at(size_t size, const unsigned char *from)
{
    uint16_t narrow = 0;
    uint32_t wide = 0;
    if (size == sizeof narrow)
        memcpy(&narrow, from, sizeof narrow);
    if (size == sizeof wide)
        memcpy(&wide, from, sizeof wide);
    return size == 1 ? *from : narrow | wide;
}

/* Such as an opaque picture's alpha, a black border or a burnt-out sky. */
static inline bool are_all_equal(size_t size, struct codes keys, size_t count)
{
    const uint32_t first = key_at(size, keys.first);
    const size_t step = keys.step;
    const unsigned char *at = keys.first;
    for (; count >= 4; count -= 4, at += 4 * step) {
        if ((key_at(size, at) ^ first) | (key_at(size, at + step) ^ first) |
            (key_at(size, at + 2 * step) ^ first) | (key_at(size, at + 3 * step) ^ first))
            return false;
    }
    return count == 0;
}

static inline void add_as(size_t size, uint32_t *const *stripes, struct codes keys, size_t count)
{
    if (are_all_equal(size, keys, count)) {
        stripes[0][key_at(size, keys.first)] += (uint32_t)count;
        return;
    }
    const size_t step = keys.step;
    const unsigned char *at = keys.first;
    for (; count >= UNROLL; count -= UNROLL, at += UNROLL * step) {
        const unsigned char *half = at + 4 * step;
        const uint32_t loaded[UNROLL] = {key_at(size, at),
                                         key_at(size, at + step),
                                         key_at(size, at + 2 * step),
                                         key_at(size, at + 3 * step),
                                         key_at(size, half),
                                         key_at(size, half + step),
                                         key_at(size, half + 2 * step),
                                         key_at(size, half + 3 * step)};
        stripes[0][loaded[0]]++;
        stripes[1 % STRIPES][loaded[1]]++;
        stripes[2 % STRIPES][loaded[2]]++;
        stripes[3 % STRIPES][loaded[3]]++;
        stripes[4 % STRIPES][loaded[4]]++;
        stripes[5 % STRIPES][loaded[5]]++;
        stripes[6 % STRIPES][loaded[6]]++;
        stripes[7 % STRIPES][loaded[7]]++;
    }
    for (; count != 0; count--, at += step)
        stripes[0][key_at(size, at)]++;
}

/* No code of 16 bits is above this. A camera's 12 bits are often held in 16, with nothing to say so. */
static uint32_t bound_of_words(struct codes keys, size_t count)
{
    uint16_t bits = 0;
    if (keys.step == sizeof bits) {
        EACH_PADDED (count)
            bits |= (uint16_t)key_at(sizeof bits, keys.first + sizeof bits * i);
    } else {
        for (size_t i = 0; i < count; i++)
            bits |= (uint16_t)key_at(sizeof bits, keys.first + keys.step * i);
    }
    return bits;
}

void vkhist_table_add(const struct table_format *format, struct key_table *table, struct codes keys,
                      size_t size, size_t count)
{
    const uint32_t end = size == 2 && table->end != format->keys
                             ? (uint32_t)padded(bound_of_words(keys, count) + 1)
                             : format->keys;
    table->end = max_u32(table->end, end);
    uint32_t *stripes[STRIPES];
    for (size_t i = 0; i < STRIPES; i++)
        stripes[i] = stripe_of(format, table, end <= format->striped_keys ? i : 0);
    if (size == 1)
        add_as(1, stripes, keys, count);
    else if (size == 2)
        add_as(2, stripes, keys, count);
    else
        add_as(4, stripes, keys, count);
}

void vkhist_move_counts(uint32_t *restrict to, uint32_t *restrict from, size_t count)
{
    EACH_PADDED (count)
        to[i] += from[i];
    memset(from, 0, count * sizeof *from);
}

void vkhist_table_collapse(const struct table_format *format, struct key_table *table)
{
    for (size_t i = 1; i < STRIPES; i++)
        vkhist_move_counts(table->counts, stripe_of(format, table, i),
                           min_u32(table->end, format->striped_keys));
}
