/* What the CPU backend builds for a problem, and keeps for the next call. */
#pragma once

#include "cpu/binner.h"
#include "desc/cache.h"

struct recipe {
    struct cached cached;
    struct key_binner binners[MAX_AXES]; /* only the first, if the axes share their bins */
    uint32_t *code_keys[MAX_AXES];       /* likewise: the key of each code, for types of 8 and 16 bits */
    float *light;                        /* see vkhist_light_entries */
    unsigned char *scratch;              /* all zero between calls; it starts on a cache line */
    void *scratch_memory;
    uint64_t scratch_size;
    double edges[];
};

static inline uint32_t binner_index(const struct problem *problem, uint32_t axis)
{
    return problem->shares_axis ? 0 : axis;
}

/* From the cache, or new. Put it back there, or destroy it. */
vkhist_status vkhist_recipe_take(struct cache *cache, const struct problem *problem, struct recipe **recipe);

/* Adds what it lacks of these. If that fails, the recipe is still of use. */
vkhist_status vkhist_recipe_reserve(struct recipe *recipe, bool has_code_keys, uint64_t scratch_size);

/* Writes the values of the codes from `first` on: BLOCK_PIXELS of them, or all the 256 of a byte. Returns how
 * many. */
size_t vkhist_code_values(struct type type, uint32_t first, double *values);
