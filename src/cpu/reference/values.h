/* Blocks of samples and weights: reading them, copying them, and looping over them. */
#pragma once

#include "desc/types.h"

/* The CPU works on so many pixels at a time. */
#define BLOCK_PIXELS 512

/* Doubles hold every one exactly. `step` is the bytes from one to the next. */
void vkhist_read_values(struct type type, const unsigned char *from, size_t step, size_t count,
                        double *values);

/* Copies samples of `size` bytes that lie a step apart. `from_step` may wrap, to go up rows that are
 * bottom-up. */
void vkhist_copy_samples(size_t size, const unsigned char *from, size_t from_step, size_t count,
                         unsigned char *to, size_t to_step);

/* A block may be read up to a multiple of so many pixels. */
#define VECTOR_PIXELS 16

/* A loop of `i` over so many. Its inner length is fixed, which GCC needs to vectorize it at -O2. That takes
 * the place of intrinsics for each kind of CPU. */
#define EACH_PADDED(count) EACH_PADDED_THEN(count, (void)0)
#define EACH_PADDED_THEN(count, step)                                                                        \
    for (size_t group = 0, groups_end = (count); group < groups_end; group += VECTOR_PIXELS, step)           \
        for (size_t lane = 0, i = group; lane < VECTOR_PIXELS; lane++, i++)

static inline size_t padded(size_t pixels)
{
    return (pixels + VECTOR_PIXELS - 1) & ~(size_t)(VECTOR_PIXELS - 1);
}
