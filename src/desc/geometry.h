/* Where the pixels lie: size, region and pitches. The table and the pipelines hold none of this. */
#pragma once

#include "base/numbers.h"
#include "desc/problem.h"
#include "interface/pipeline.h"

struct geometry {
    struct view view;   /* the region; or in a blocking call, one chunk of it */
    uint64_t extent[2]; /* of the area that the tiles divide: the whole region, and more if it is mirrored */
    uint64_t origin[2]; /* of the region in its image, for a mosaic in memory */
    struct texel_params texels; /* all zero unless the input is a VkImage */
    uint64_t chroma_starts[2];  /* bytes from the samples' start to the planes of Cb and Cr */
    /* These may differ from one recording to the next. */
    struct pattern_params pattern;
    uint32_t mode;    /* MODE_REGION or 0 */
    uint32_t unscale; /* see UNSCALE_FROM_BUFFER, which is here without its word */
};

/* Checks the fields of `desc` that say where the pixels are. */
vkhist_status vkhist_geometry_check(const vkhist_desc *desc, const struct problem *problem,
                                    struct geometry *geometry);

/* For one frame of a render graph. `largest` has no region, and `region` is inside the frame. */
struct geometry vkhist_geometry_of_frame(const struct problem *problem, const struct geometry *largest,
                                         vkhist_rect region);

/* What the samples' buffer must hold, with any chroma or further planes. */
uint64_t vkhist_samples_reach(const struct problem *problem, const struct geometry *geometry);

/* Makes the rows of each image one, as far as the problem and the pitches allow. */
void vkhist_geometry_join_rows(const struct problem *problem, struct geometry *geometry);

/* The place in a mosaic's pattern of a place in the region. */
static inline uint32_t mosaic_phase(const struct problem *problem, const struct geometry *geometry,
                                    enum dimension d, uint64_t place)
{
    return (uint32_t)((geometry->origin[d] + place) % problem->mosaic.size[d]);
}

/* Where tile `index` starts, or the last ends. */
static inline uint64_t tile_start(const struct problem *problem, const struct geometry *geometry,
                                  enum dimension d, uint64_t index)
{
    return index * geometry->extent[d] / problem->tiles[d];
}

/* The pixels of one cell, which for CLAHE may reach past the region. Cells are numbered as results are. */
struct view vkhist_cell_view(const struct problem *problem, const struct geometry *geometry, uint64_t cell);

/* Whether the pixel at this place in the region is metered. The differences wrap, and their squares are
 * right. */
static inline bool is_in_pattern(struct pattern_params pattern, uint32_t x, uint32_t y)
{
    const uint32_t across = x - (pattern.centre & UINT16_MAX);
    const uint32_t down = y - (pattern.centre >> 16);
    const uint32_t reach = PATTERN_REACH(pattern, x, y);
    return across * across + down * down <= reach * reach;
}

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
