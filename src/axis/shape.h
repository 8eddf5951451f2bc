/* Checks the part of a description that says where the pixels are. */
#ifndef VKHIST_AXIS_SHAPE_H
#define VKHIST_AXIS_SHAPE_H

#include "axis/problem.h"

/* Sets the problem's view, tiles and cells. Its types, channels and flags are set already. */
vkhist_status vkhist_shape_check(const vkhist_desc *desc, struct problem *problem);

#endif
