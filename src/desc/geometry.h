/* Where the pixels lie: size, region and pitches. The table and the pipelines hold none of this. */
#pragma once

#include "base/numbers.h"
#include "desc/problem.h"
#include "interface/load.h"

struct geometry {
    struct view view;   /* the region; or in a blocking call, one chunk of it */
    uint64_t extent[2]; /* of the area that the tiles divide: the whole region, and more if it is mirrored */
    struct texel_params texels; /* all zero unless the input is a VkImage */
};

/* Checks the fields of `desc` that say where the pixels are. */
vkhist_status vkhist_geometry_check(const vkhist_desc *desc, const struct problem *problem,
                                    struct geometry *geometry);

/* Where tile `index` starts, or the last ends. */
static inline uint64_t tile_start(const struct problem *problem, const struct geometry *geometry,
                                  enum dimension d, uint64_t index)
{
    return index * geometry->extent[d] / problem->tiles[d];
}

/* The pixels of one cell, which for CLAHE may reach past the region. Cells are numbered as results are. */
struct view vkhist_cell_view(const struct problem *problem, const struct geometry *geometry, uint64_t cell);

/* Of the largest tile. */
static inline uint64_t tile_size(const struct problem *problem, const struct geometry *geometry,
                                 enum dimension d)
{
    return divide_up(geometry->extent[d], problem->tiles[d]);
}

static inline uint64_t tile_pixels(const struct problem *problem, const struct geometry *geometry)
{
    return tile_size(problem, geometry, ACROSS) * tile_size(problem, geometry, DOWN);
}
