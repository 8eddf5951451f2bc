/* Bins values exactly, with no branch. A key is 0 for below, a bin's index plus one, and then above and NaN.
 */
#pragma once

#include "desc/axis.h"
#include "interface/bin.h"

struct key_binner {
    uint32_t bins;
    uint64_t size; /* bytes that it holds */
    /* Even bins of integers have only a fixed-point scale. */
    struct bin_params fixed;
    double lowest;    /* of the type */
    bool takes_words; /* each integer of 32 bits has its own bin, so the scale only adds */
    /* Other bins count the edges that a value reaches. None reaches a NaN, which the last two are. */
    double *edges;
    double lo, slope; /* of bins that are even, or nearly: they estimate the nearest edge */
    double unevenness;
    bool takes_floats; /* f32 is fine enough for that estimate */
    /* Otherwise a search index has the edges before each of its spans of ordinals. */
    uint32_t *index;
    uint64_t first;
    uint32_t shift, spans, reach;
};

/* Returns false if there is no memory. Destroy the binner either way. */
bool vkhist_key_binner_create(const vkhist_axis *axis, struct type type, struct key_binner *binner);
void vkhist_key_binner_destroy(struct key_binner *binner);

/* For a block's values. The last two are for a binner that takes floats or words, and read the padding too.
 */
void vkhist_find_keys(const struct key_binner *binner, const double *values, size_t count, uint32_t *keys);
void vkhist_find_float_keys(const struct key_binner *binner, const unsigned char *floats, size_t count,
                            uint32_t *keys);
void vkhist_find_word_keys(const struct key_binner *binner, const unsigned char *words, size_t count,
                           uint32_t *keys);

/* The counter of a key, in a histogram whose outside counters start at `outside`. */
static inline uint32_t counter_of(uint32_t key, uint32_t bins, uint32_t outside)
{
    return key == 0 ? outside + COUNTER_BELOW : key <= bins ? key - 1 : outside + key - bins;
}

/* The other way, where they start after the bins. */
static inline uint32_t key_of(uint32_t counter, uint32_t bins)
{
    return counter < bins ? counter + 1 : counter == bins + COUNTER_BELOW ? 0 : counter;
}

static_assert(COUNTER_ABOVE == 1 && COUNTER_NAN == 2, "they follow the last bin's key");
