/* Reads samples and weights as doubles, which hold every one of them exactly. */
#pragma once

#include "desc/types.h"

/* The CPU works on so many pixels at a time. */
#define BLOCK_PIXELS 512

/* `step` is the bytes from one to the next. */
void vkhist_read_values(struct type type, const unsigned char *from, size_t step, size_t count,
                        double *values);
