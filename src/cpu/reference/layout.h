/* The CPU works on plain pixels: see pixel_size. These make them of any others, and store them again. */
#pragma once

#include "cpu/reference/values.h"
#include "cpu/reference/video.h"

/* Bytes in a block of any pixels that are not plain, and of the plain ones that they become. */
#define CONVERTED_BLOCK_SIZE sizeof(float[BLOCK_PIXELS][VKHIST_MAX_CHANNELS])

/* Whether the pixels have another layout, or a window. */
static inline bool needs_converting(const struct problem *problem)
{
    return problem->layout != VKHIST_INTERLEAVED || has_window(problem);
}

/* From planar samples to those side by side, and back. */
void vkhist_interleave(const struct problem *problem, const struct view *view, const unsigned char *from,
                       size_t count, unsigned char *to);
void vkhist_deinterleave(const struct problem *problem, const struct view *view, const unsigned char *from,
                         size_t count, unsigned char *to);

/* For up to BLOCK_PIXELS pixels of a row of `view`. It clears the byte of `present` for each that a window
 * leaves out. */
void vkhist_make_plain(const struct problem *problem, const struct view *view, const unsigned char *from,
                       size_t count, unsigned char *plain, unsigned char *present);

/* Stores the corrected form of the pixels at `from`, which `to` may be. */
void vkhist_store_plain(const struct problem *problem, const struct view *view, const unsigned char *plain,
                        const unsigned char *from, size_t count, unsigned char *to);
