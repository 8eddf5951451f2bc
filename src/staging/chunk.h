/* Packs a part of the caller's input into one buffer: its samples, mask and weights in turn, with no gaps.
 * Planes of channels become whole pixels. */
#pragma once

#include "base/pool.h"
#include "desc/problem.h"

static inline const unsigned char *plane_of(const vkhist_arrays *arrays, enum plane_name plane)
{
    return plane == SAMPLES ? arrays->samples : plane == MASK ? (const void *)arrays->mask : arrays->weights;
}

/* The view must have the plane, and a pixel. */
static inline const unsigned char *first_pixel(const struct view *view, const vkhist_arrays *arrays,
                                               enum plane_name plane)
{
    return plane_of(arrays, plane) + view->planes[plane].offset;
}

/* How the part will lie in the buffer. */
struct view vkhist_chunk_view(const struct problem *problem, const struct view *part);

/* Bytes that a chunk with this view takes, in whole words. */
uint64_t vkhist_chunk_size(const struct view *chunk);

/* `part` is what the chunk was laid out for, or a part of that. */
void vkhist_chunk_pack(struct pool *pool, const struct problem *problem, const struct view *part,
                       const vkhist_arrays *arrays, const struct view *chunk, unsigned char *buffer);

/* The other way, for the samples alone. The chunk may have gaps. What it replaces is packed into `saved`,
 * unless that is NULL. */
void vkhist_chunk_unpack(struct pool *pool, const struct problem *problem, const struct view *part,
                         const struct view *chunk, const unsigned char *buffer, unsigned char *samples,
                         unsigned char *saved);
