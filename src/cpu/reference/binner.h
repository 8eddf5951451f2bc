/* Bins values by comparing them with the edges. Uses none of the shaders' methods, so that it checks those.
 */
#pragma once

#include "desc/axis.h"

struct binner {
    vkhist_axis axis;
    uint32_t outside; /* the first counter for samples outside */
    double *edges;    /* NULL where whole numbers give the bin by a division */
    double slope;     /* for a first guess; 0 if there is none */
};

/* Free `edges` whether or not this succeeds. */
vkhist_status vkhist_binner_create(const vkhist_axis *axis, struct type type, uint32_t outside,
                                   struct binner *binner);

void vkhist_bin_values(const struct binner *binner, const double *values, size_t count, uint32_t *counters);
