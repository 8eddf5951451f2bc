/* Turns even bins into the fixed-point line that the shaders evaluate. */
#ifndef VKHIST_AXIS_LINE_H
#define VKHIST_AXIS_LINE_H

#include "axis/problem.h"
#include "params.h"

/* The result gives the exact counter of every integer from 0 to `largest`. */
struct bin_params vkhist_axis_line(const struct axis *axis, uint32_t largest);

#endif
