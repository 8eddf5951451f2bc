/* A correction's window, as shaders/post/window.comp sets it and shaders/load/window.glsl applies it. */
#pragma once

#include "desc/problem.h"

struct window_params vkhist_window_of(float lo, float hi);

/* For up to BLOCK_PIXELS pixels with their samples side by side. An alpha's code only tells whether it is 0.
 * It clears the byte of `present` for each pixel with a NaN colour. */
void vkhist_window_codes(const struct problem *problem, const unsigned char *samples, size_t count,
                         unsigned char *codes, unsigned char *present);

/* Puts corrected codes in the place of those colours. Alpha stays, and so does a pixel with a NaN colour. */
void vkhist_window_samples(const struct problem *problem, const unsigned char *codes, size_t count,
                           unsigned char *samples);
