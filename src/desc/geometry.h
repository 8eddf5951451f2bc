/* Checks the part of a description that says where the pixels are. */
#ifndef VKHIST_DESC_GEOMETRY_H
#define VKHIST_DESC_GEOMETRY_H

#include "desc/problem.h"

/* Sets the problem's view, tiles and cells. Its types, channels and flags are set already. */
vkhist_status vkhist_shape_check(const vkhist_desc *desc, struct problem *problem);

#endif
