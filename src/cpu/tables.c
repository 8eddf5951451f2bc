#include "cpu/tables.h"

#include "base/numbers.h"

#define STRIPES 4

/* Codes of 12 bits, or so many bins. More would not fit in the L1 cache. */
#define MAX_STRIPED_KEYS (4096 + VECTOR_PIXELS)

/* Stripes that were a multiple of 4 KiB apart would make loads wait for stores to another. */
#define STRIPE_GAP VECTOR_PIXELS

#define HEAD_WORDS (sizeof(struct key_table) / sizeof(uint32_t))

/* Of a table of bytes, in words. */
#define BYTE_STRIPE ((size_t)BYTE_CODES + STRIPE_GAP)
#define BYTE_TABLE (HEAD_WORDS + STRIPES * BYTE_STRIPE)

struct table_format vkhist_table_format(uint32_t keys, uint64_t samples)
{
    struct table_format format = {.keys = (uint32_t)padded(keys)};
    format.striped_keys = min_u32(format.keys, MAX_STRIPED_KEYS);
    if (keys > BYTE_CODES && samples < (uint64_t)STRIPES * format.striped_keys)
        format.striped_keys = 0;
    format.words =
        (uint32_t)HEAD_WORDS + format.keys + STRIPES * STRIPE_GAP + (STRIPES - 1) * format.striped_keys;
    return format;
}

static uint32_t *stripe_of(const struct table_format *format, struct key_table *table, size_t stripe)
{
    return table->counts +
           (stripe == 0 ? 0 : format->keys + stripe * STRIPE_GAP + (stripe - 1) * format->striped_keys);
}

static ALWAYS_INLINE uint64_t eight_bytes(const unsigned char *from)
{
    uint64_t bytes = 0;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static ALWAYS_INLINE bool are_four_of(uint32_t key, size_t size, const unsigned char *at, size_t step)
{
    return ((unsigned_at(size, at) ^ key) | (unsigned_at(size, at + step) ^ key) |
            (unsigned_at(size, at + 2 * step) ^ key) | (unsigned_at(size, at + 3 * step) ^ key)) == 0;
}

/* Such as a black border, a burnt-out sky or a screen's background. The first test seldom passes otherwise.
 */
static ALWAYS_INLINE bool are_sixteen_equal(size_t size, const unsigned char *at, size_t step)
{
    const uint32_t key = unsigned_at(size, at);
    return (step != size || eight_bytes(at) == eight_bytes(at + 16 * size - 8)) &&
           are_four_of(key, size, at, step) && are_four_of(key, size, at + 4 * step, step) &&
           are_four_of(key, size, at + 8 * step, step) && are_four_of(key, size, at + 12 * step, step);
}

static ALWAYS_INLINE void add_four(size_t size, uint32_t *const *stripes, const unsigned char *at,
                                   size_t step)
{
    const uint32_t keys[4] = {unsigned_at(size, at), unsigned_at(size, at + step),
                              unsigned_at(size, at + 2 * step), unsigned_at(size, at + 3 * step)};
    stripes[0][keys[0]]++;
    stripes[1][keys[1]]++;
    stripes[2][keys[2]]++;
    stripes[3][keys[3]]++;
}

static ALWAYS_INLINE void add_codes_as(size_t size, size_t step, uint32_t *const *stripes,
                                       const unsigned char *at, size_t count)
{
    for (; count >= 16; count -= 16, at += 16 * step) {
        prefetch(at, PREFETCH_DISTANCE);
        if (are_sixteen_equal(size, at, step)) {
            stripes[0][unsigned_at(size, at)] += 16;
            continue;
        }
        add_four(size, stripes, at, step);
        add_four(size, stripes, at + 4 * step, step);
        add_four(size, stripes, at + 8 * step, step);
        add_four(size, stripes, at + 12 * step, step);
    }
    for (; count != 0; count--, at += step)
        stripes[0][unsigned_at(size, at)]++;
}

static ALWAYS_INLINE void add_pixel(uint32_t *stripe, const unsigned char *pixel)
{
    stripe[pixel[0]]++;
    (stripe + BYTE_TABLE)[pixel[1]]++;
    (stripe + 2 * BYTE_TABLE)[pixel[2]]++;
}

/* Returns whether pixels of four bytes all have one alpha. */
static ALWAYS_INLINE bool add_rgb_as(size_t step, uint32_t *counts, const unsigned char *at, size_t count)
{
    const uint64_t first = step == 4 ? at[3] * UINT64_C(0x0101010101010101) : 0;
    uint64_t changes = 0;
    for (; count >= STRIPES; count -= STRIPES, at += STRIPES * step) {
        prefetch(at, PREFETCH_DISTANCE);
        if (step == 4)
            changes |= (eight_bytes(at) ^ first) | (eight_bytes(at + 8) ^ first);
        add_pixel(counts, at);
        add_pixel(counts + BYTE_STRIPE, at + step);
        add_pixel(counts + 2 * BYTE_STRIPE, at + 2 * step);
        add_pixel(counts + 3 * BYTE_STRIPE, at + 3 * step);
    }
    for (size_t i = 0; i < count; i++)
        add_pixel(counts, at + i * step);
    return step == 4 && count == 0 &&
           (changes & eight_bytes((const unsigned char[8]){[3] = 255, [7] = 255})) == 0;
}

uint32_t vkhist_tables_add_rgb(struct key_table *first, uint32_t tables, struct codes pixels, size_t count)
{
    for (size_t i = 0; i < tables; i++)
        ((struct key_table *)((uint32_t *)first + i * BYTE_TABLE))->end = BYTE_CODES;
    const bool has_one_alpha = pixels.step == 3 ? add_rgb_as(3, first->counts, pixels.first, count)
                                                : add_rgb_as(4, first->counts, pixels.first, count);
    if (tables == 3 || !has_one_alpha)
        return 3;
    (first->counts + 3 * BYTE_TABLE)[pixels.first[3]] += (uint32_t)count;
    return 4;
}

/* No code of 16 bits is above this. A camera's 12 bits are often held in 16, with nothing to say so. */
static uint32_t bound_of_words(struct codes keys, size_t count)
{
    uint64_t bits = 0;
    if (keys.step == 2) {
        for (const unsigned char *at = keys.first; at < keys.first + 2 * count;
             at += (size_t)2 * VECTOR_PIXELS)
            bits |= eight_bytes(at) | eight_bytes(at + 8) | eight_bytes(at + 16) | eight_bytes(at + 24);
    } else {
        for (size_t i = 0; i < count; i++)
            bits |= unsigned_at(2, keys.first + keys.step * i);
    }
    return (uint16_t)(bits | bits >> 16 | bits >> 32 | bits >> 48);
}

/* By the first few. Stripes of words overflow the L1 cache, so they are only for words that repeat. */
static bool often_repeat(struct codes words, size_t count)
{
    size_t repeats = 0;
    for (size_t i = 1; i < min_u64(count, VECTOR_PIXELS); i++)
        repeats += unsigned_at(2, words.first + i * words.step) ==
                   unsigned_at(2, words.first + (i - 1) * words.step);
    return repeats > 1;
}

void vkhist_table_add(const struct table_format *format, struct key_table *table, struct codes keys,
                      size_t size, size_t count)
{
    const bool is_striped =
        size == 2 ? often_repeat(keys, count) && bound_of_words(keys, count) < format->striped_keys
                  : format->keys == format->striped_keys;
    uint32_t *stripes[STRIPES];
    for (size_t i = 0; i < STRIPES; i++)
        stripes[i] = stripe_of(format, table, is_striped ? i : 0);
    /* A loop for each common case: one whose step is not a constant is 15% slower. */
    if (keys.step == 1)
        add_codes_as(1, 1, stripes, keys.first, count);
    else if (size == 1)
        add_codes_as(1, keys.step, stripes, keys.first, count);
    else if (keys.step == 2)
        add_codes_as(2, 2, stripes, keys.first, count);
    else if (size == 2)
        add_codes_as(2, keys.step, stripes, keys.first, count);
    else
        add_codes_as(4, 4, stripes, keys.first, count);
    /* Only now, when the words are in the cache. */
    const bool can_end_early = size == 2 && table->end != format->keys;
    table->end =
        can_end_early ? max_u32(table->end, (uint32_t)padded(bound_of_words(keys, count) + 1)) : format->keys;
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
