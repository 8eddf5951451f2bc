/* Hands out a view's pixels in blocks, without those that the mask, their alpha or a metering pattern leaves
 * out. */
#pragma once

#include "base/compiler.h"
#include "cpu/reference/values.h"
#include "desc/geometry.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#define CACHE_LINE 64

/* The hardware stops fetching ahead at the end of each page, and while a loop works on a block in the cache.
 */
#define PREFETCH_DISTANCE 4096

/* The address may lie past the input. */
static inline void prefetch(const unsigned char *bytes, size_t distance)
{
#if defined(__SSE2__) || defined(_M_X64)
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    _mm_prefetch((const char *)((uintptr_t)bytes + distance), _MM_HINT_T0);
#else
    (void)bytes;
    (void)distance;
#endif
}

/* A block may be read up to a multiple of so many pixels. */
#define VECTOR_PIXELS 16

/* A loop of `i` over so many. Its inner length is fixed, which GCC needs to vectorize it at -O2. That takes
 * the place of intrinsics for each kind of CPU. */
#define EACH_PADDED(count) EACH_PADDED_THEN(count, (void)0)
#define EACH_PADDED_THEN(count, step)                                                                        \
    for (size_t group = 0, groups_end = (count); group < groups_end; group += VECTOR_PIXELS, step)           \
        for (size_t lane = 0, i = group; lane < VECTOR_PIXELS; lane++, i++)

/* The same, for a loop that is the first to read items of `size` bytes. */
#define EACH_PADDED_OF(count, items, size)                                                                   \
    EACH_PADDED_THEN(count, prefetch((items) + group * (size), PREFETCH_DISTANCE))

static inline size_t padded(size_t pixels)
{
    return (pixels + VECTOR_PIXELS - 1) & ~(size_t)(VECTOR_PIXELS - 1);
}

/* Pixels with no gap between them: up to BLOCK_PIXELS, unless more are asked for. */
struct block {
    const unsigned char *samples, *weights;
    size_t pixels;
};

/* The view is of one image. `longest` is the most pixels in a block: BLOCK_PIXELS, or a multiple of it. */
void vkhist_each_block(const struct problem *problem, const struct view *view, struct pattern_params pattern,
                       const vkhist_arrays *inputs, size_t longest,
                       void (*take)(void *data, const struct block *block), void *data);
