/* Hands out a view's pixels in blocks, without those that the mask or their alpha leaves out. */
#pragma once

#include "cpu/reference/values.h"
#include "desc/problem.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T1)
#else
#define PREFETCH(address) (void)(address)
#endif

#define CACHE_LINE 64

static inline void prefetch(const unsigned char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE)
        PREFETCH(bytes + at);
}

/* A block may be read up to a multiple of so many pixels. */
#define VECTOR_PIXELS 16

/* A loop of `i` over so many. Its inner length is fixed, which GCC needs to vectorize it at -O2. That takes
 * the place of intrinsics for each kind of CPU. */
#define EACH_PADDED(count)                                                                                   \
    for (size_t group = 0, groups_end = (count); group < groups_end; group += VECTOR_PIXELS)                 \
        for (size_t lane = 0, i = group; lane < VECTOR_PIXELS; lane++, i++)

static inline size_t padded(size_t pixels)
{
    return (pixels + VECTOR_PIXELS - 1) & ~(size_t)(VECTOR_PIXELS - 1);
}

/* Up to BLOCK_PIXELS pixels, with no gap between them. */
struct block {
    const unsigned char *samples, *weights;
    size_t pixels;
};

/* The view is of one image. */
void vkhist_each_block(const struct problem *problem, const struct view *view, const vkhist_arrays *inputs,
                       void (*take)(void *data, const struct block *block), void *data);
