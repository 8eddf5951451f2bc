/* Makes a description of any bytes: mostly a small sound one, with any of its fields at any extreme. */
#pragma once

#include "fuzz/fuzz.h"
#include "vkhist.h"

struct description {
    vkhist_desc desc;
    vkhist_axis axes[VKHIST_MAX_CHANNELS];
    double *arrays[VKHIST_MAX_CHANNELS + 2];
    size_t array_count;
    char mosaic[48];
    vkhist_transform transform;
};

void description_take(struct bytes *bytes, struct description *description);
void description_free(struct description *description);
