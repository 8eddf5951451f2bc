/* Places a dispatch on a geometry: gives it the push constants and the grid that follow from the size, the
 * region and the pitches. Makes no Vulkan call. */
#pragma once

#include "record/dispatch.h"

struct placement {
    const struct problem *problem;
    const struct choice *choice;
    const struct geometry *geometry;
};

/* A dispatch may be placed again, on another geometry with as many pieces, each within the bytes that were
 * bound for it. So one that has the whole input as its piece takes any part of that. */
void vkhist_place(const struct placement *on, struct dispatch *dispatch);

/* Whether one dispatch counts all the input, with one workgroup for each cell. */
bool vkhist_groups_own_cells(const struct placement *on);
