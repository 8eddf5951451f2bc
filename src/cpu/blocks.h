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

/* As EACH_PADDED, for a loop that is the first to read items of `size` bytes. */
#define EACH_PADDED_OF(count, items, size)                                                                   \
    EACH_PADDED_THEN(count, prefetch((items) + group * (size), PREFETCH_DISTANCE))

/* Pixels with no gap between them: up to BLOCK_PIXELS, unless more are asked for. */
struct block {
    const unsigned char *samples, *weights;
    size_t pixels;
    uint32_t colour; /* that they all have, in a mosaic */
};

/* The view is of one image. `longest` is the most pixels in a block: BLOCK_PIXELS, or a multiple of it. */
void vkhist_each_block(const struct problem *problem, const struct geometry *geometry,
                       const struct view *view, const vkhist_arrays *inputs, size_t longest,
                       void (*take)(void *data, const struct block *block), void *data);
