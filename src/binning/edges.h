/* An axis's edges as doubles. Comparing a sample with them gives its exact bin. */
#pragma once

#include "desc/axis.h"

/* Writes bins + 1 edges, which never fall but may repeat. The range is not automatic. */
void vkhist_axis_edges(const vkhist_axis *axis, double *edges);

/* The same in new memory, which the caller frees; NULL if there is none. */
double *vkhist_new_edges(const vkhist_axis *axis);
