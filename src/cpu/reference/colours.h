/* The values of whole pixels, as shaders/load/colours.glsl gives them. */
#pragma once

#include "desc/problem.h"

/* Component `index` of a pixel of u8 or u16. */
uint32_t vkhist_code_in(const struct problem *problem, const unsigned char *pixel, uint32_t index);

/* The value of such a pixel, where the problem counts codes. */
uint32_t vkhist_code_value(const struct problem *problem, const unsigned char *pixel, uint32_t axis);

/* The value that a correction goes by: that of the first axis, up to the highest code. The pixel is as it is
 * stored. */
uint32_t vkhist_corrected_value(const struct problem *problem, const unsigned char *pixel);

/* For up to BLOCK_PIXELS pixels of a row. `light_lut` is that of desc/transfer.h. */
void vkhist_read_colours(const struct problem *problem, const float *light_lut, const unsigned char *from,
                         uint32_t axis, size_t count, double *values);

/* Sets each byte of `visible` to whether its pixel has some alpha, and passes `mask` if there is one. */
void vkhist_find_visible(const struct problem *problem, const unsigned char *from, const unsigned char *mask,
                         size_t count, unsigned char *visible);
