/* The window of a correction of s16, f16 or f32: the range of samples that become its codes. */
#pragma once

#include "desc/problem.h"

/* Where a correction needs a window, moves the type and the range there, and leaves `desc` one of u16. */
vkhist_status vkhist_window_complete(vkhist_desc *desc, struct window *window);

/* The problem whose extremes give an automatic window: an axis for each colour, as it is stored. */
struct problem vkhist_window_problem(const struct problem *problem);
