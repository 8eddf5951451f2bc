/* Where pixels are: a box of the input, and how its samples, mask and weights lie in memory. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

enum dimension {
    ACROSS,
    DOWN,
    IMAGES,
    DIMENSIONS
};

enum plane_name {
    SAMPLES,
    MASK,
    WEIGHTS,
    PLANES
};

/* In bytes. */
struct plane {
    uint64_t offset;            /* of the box's first pixel */
    uint64_t steps[DIMENSIONS]; /* all 0 if there is no such plane. That down may be negative, modulo 2^64. */
};

/* Of a video frame. Cb and Cr lie alike, each from the start of its own plane. */
struct chroma {
    struct plane plane;          /* a step is one sample, or one pair */
    uint32_t shifts[DIMENSIONS]; /* 1 where two pixels share a sample */
    uint32_t phases[DIMENSIONS]; /* 1 where the box starts at the second of those */
};

struct view {
    uint64_t corner[DIMENSIONS]; /* from the region's */
    uint64_t size[DIMENSIONS];
    struct plane planes[PLANES];
    struct chroma chroma;
    uint64_t plane_pitch; /* from one channel's samples to the next's, where those are planar; else 0 */
};

/* What one part of a view may hold. */
struct part_limits {
    uint64_t pixels;
    uint64_t span; /* of each plane */
};

/* Bytes from the start of the data to the pixel with these coordinates. */
static inline uint64_t offset_in(const struct plane *plane, const uint64_t at[DIMENSIONS])
{
    return plane->offset + at[ACROSS] * plane->steps[ACROSS] + at[DOWN] * plane->steps[DOWN] +
           at[IMAGES] * plane->steps[IMAGES];
}

/* The same for its chroma. */
static inline uint64_t chroma_offset_in(const struct chroma *chroma, const uint64_t at[DIMENSIONS])
{
    uint64_t sample[DIMENSIONS];
    for (int d = 0; d < DIMENSIONS; d++)
        sample[d] = (at[d] + chroma->phases[d]) >> chroma->shifts[d];
    return offset_in(&chroma->plane, sample);
}

static inline uint64_t view_pixels(const struct view *view)
{
    return view->size[ACROSS] * view->size[DOWN] * view->size[IMAGES];
}

static inline uint32_t pixel_size_in(const struct view *view, enum plane_name plane)
{
    return (uint32_t)view->planes[plane].steps[ACROSS];
}

/* With its mask and its weight. */
static inline uint32_t input_pixel_size(const struct view *view)
{
    return pixel_size_in(view, SAMPLES) + pixel_size_in(view, MASK) + pixel_size_in(view, WEIGHTS);
}

static inline bool runs_upwards(const struct plane *plane)
{
    return plane->steps[DOWN] > INT64_MAX;
}

/* The lowest byte that the pixels have, and the bytes from there to their end. */
uint64_t vkhist_view_start(const struct view *view, enum plane_name plane);
uint64_t vkhist_view_span(const struct view *view, enum plane_name plane);

/* Their sum, or 0 if there are no pixels: what a buffer must hold. */
uint64_t vkhist_view_reach(const struct view *view, enum plane_name plane);

/* The same for a plane of chroma. */
uint64_t vkhist_view_chroma_reach(const struct view *view);

/* Turns the rows of every plane over, so that the last is the first. */
void vkhist_view_flip(struct view *view);

/* Makes the rows of each image one row, if no plane has a gap between them. */
void vkhist_view_join_rows(struct view *view);

/* Keeps `size` steps along one dimension, from `start` on. */
void vkhist_view_narrow(struct view *view, enum dimension d, uint64_t start, uint64_t size);

/* Cuts a view into parts: each is several images, or several rows of one image, or a stretch of one row. */
uint64_t vkhist_part_count(const struct view *view, struct part_limits limits);
struct view vkhist_part_at(const struct view *view, struct part_limits limits, uint64_t index);
