/* Takes pixels where a file stores them, and puts those in the window where they belong upright. */
#pragma once

#include "read/source.h"

struct page {
    vkhist_rect wanted;           /* the window, among the stored rows and columns */
    int64_t origin, across, down; /* stored pixel x,y is number origin + x * across + y * down of the piece */
};

/* Whether a stored page's width and height trade places. `orientation` is as TIFF and Exif number it. */
bool is_transposed(const struct source *source, unsigned orientation);

struct page page_at(const struct source *source, uint64_t index, unsigned orientation);

/* Whether any of a stored rectangle is in the window. */
bool page_wants(const struct page *page, vkhist_rect stored);

/* Some of a stored row. In each field 0 is the default. */
struct run {
    uint64_t x, y, count;
    uint32_t step;              /* pixels from one to the next; default 1 */
    uint32_t channel, channels; /* those that it has; default: all */
    size_t stride;              /* bytes from one pixel's samples to the next one's; default: no gap */
    const void *samples;
};

void page_put(const struct source *source, const struct page *page, struct run run);

/* The run has one index for each pixel, and the page gets their colours. Returns false, with no report, for
 * an index that is not in the palette. */
bool page_put_indices(const struct source *source, const struct page *page, struct run run);

/* Marks a stored pixel as missing. */
void page_invalidate(const struct source *source, const struct page *page, uint64_t x, uint64_t y);
