/* Checks which values a description takes from a pixel, and works out how each is derived. */
#pragma once

#include "desc/problem.h"

/* Sets the problem's axes, selection, colour and type, from its stored type, channels and format. */
vkhist_status vkhist_colour_check(const vkhist_desc *desc, struct problem *problem);

/* Those of R, G and B. */
vkhist_status vkhist_luma_weights(const vkhist_desc *desc, const struct problem *problem, double *luma);

/* Otherwise an operation selects for itself. */
static inline bool has_selection(const vkhist_desc *desc)
{
    return desc->selected != 0 || (desc->select[0] | desc->select[1] | desc->select[2]) != 0;
}
