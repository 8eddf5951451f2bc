#include "desc/geometry.h"

#include "base/numbers.h"
#include "base/status.h"

/* Far above any memory, and low enough that sums of sizes and offsets cannot wrap. */
#define MAX_INPUT_SIZE (UINT64_C(1) << 62)

struct plane_desc {
    const char *prefix; /* of its fields' names */
    uint32_t pixel_size;
    uint64_t pitch, image_pitch;
};

/* Whether `count` things of `size` bytes, `pitch` apart, pass the limit. */
static bool overflows(uint64_t count, uint64_t size, uint64_t pitch)
{
    return size != 0 && count - 1 > (MAX_INPUT_SIZE - size) / pitch;
}

static vkhist_status check_plane(const struct plane_desc *given, const uint64_t *size, struct plane *plane)
{
    const char *prefix = given->prefix;
    if (given->pixel_size == 0) {
        if (given->pitch != 0 || given->image_pitch != 0)
            return INVALID("desc.%spitch or desc.%simage_pitch is set, but there is no such input", prefix,
                           prefix);
        return SUCCESS;
    }
    if (size[ACROSS] > MAX_INPUT_SIZE / given->pixel_size)
        return INVALID("desc.width is %" PRIu64 "; the input's limit is 2^62 bytes", size[ACROSS]);
    uint64_t row_size = size[ACROSS] * given->pixel_size;
    uint64_t pitch = given->pitch ? given->pitch : row_size;
    if (pitch < row_size)
        return INVALID("desc.%spitch is %" PRIu64 "; it must be at least a row's %" PRIu64 " bytes", prefix,
                       pitch, row_size);
    if (overflows(size[DOWN], row_size, pitch))
        return INVALID("desc.height is %" PRIu64 " at a pitch of %" PRIu64
                       "; the input's limit is 2^62 bytes",
                       size[DOWN], pitch);

    uint64_t image_size = row_size == 0 ? 0 : (size[DOWN] - 1) * pitch + row_size;
    uint64_t image_pitch = given->image_pitch ? given->image_pitch : image_size - row_size + pitch;
    if (image_pitch < image_size)
        return INVALID("desc.%simage_pitch is %" PRIu64 "; it must be at least an image's %" PRIu64 " bytes",
                       prefix, image_pitch, image_size);
    if (overflows(size[IMAGES], image_size, image_pitch))
        return INVALID("desc.images is %" PRIu64 " at a pitch of %" PRIu64
                       "; the input's limit is 2^62 bytes",
                       size[IMAGES], image_pitch);
    *plane = (struct plane){.steps = {given->pixel_size, pitch, image_pitch}};
    return SUCCESS;
}

static vkhist_status check_region(vkhist_rect region, struct view *view)
{
    if ((region.x | region.y | region.width | region.height) == 0)
        return SUCCESS;
    const uint64_t width = view->size[ACROSS];
    const uint64_t height = view->size[DOWN];
    if (region.x > width || region.width > width - region.x || region.y > height ||
        region.height > height - region.y)
        return INVALID("desc.region is %" PRIu64 "x%" PRIu64 " at %" PRIu64 ",%" PRIu64
                       "; it must be inside the %" PRIu64 "x%" PRIu64 " image",
                       region.width, region.height, region.x, region.y, width, height);
    view->size[ACROSS] = region.width;
    view->size[DOWN] = region.height;
    for (struct plane *plane = view->planes; plane < view->planes + PLANES; plane++)
        plane->offset = region.x * plane->steps[ACROSS] + region.y * plane->steps[DOWN];
    return SUCCESS;
}

static vkhist_status check_tile_fit(const char *name, uint32_t tiles, uint64_t pixels)
{
    if (tiles > 1 && (tiles > pixels || pixels > UINT32_MAX))
        return INVALID("desc.%s is %" PRIu32 " for %" PRIu64
                       " pixels; there must be one for each, and under 2^32",
                       name, tiles, pixels);
    return SUCCESS;
}

static vkhist_status check_extent(const struct problem *problem, struct geometry *geometry)
{
    const uint64_t *size = geometry->view.size;
    const uint32_t *tiles = problem->tiles;
    uint64_t *extent = geometry->extent;
    /* Once either size does not divide, OpenCV's CLAHE extends both to the next multiple above. */
    const bool extends = problem->operation->blends_tiles &&
                         (size[ACROSS] % tiles[ACROSS] != 0 || size[DOWN] % tiles[DOWN] != 0);
    for (int d = ACROSS; d <= DOWN; d++)
        extent[d] = extends ? (size[d] / tiles[d] + 1) * tiles[d] : size[d];
    if (corrects(problem) && extent[ACROSS] != 0 && extent[DOWN] > UINT32_MAX / extent[ACROSS] / size[IMAGES])
        return INVALID("desc.width, height and images make 2^32 pixels or more; a correction takes fewer");
    if (view_pixels(&geometry->view) == 0 || problem->operation->blends_tiles)
        return SUCCESS;
    TRY(check_tile_fit("tile_columns", tiles[ACROSS], size[ACROSS]));
    return check_tile_fit("tile_rows", tiles[DOWN], size[DOWN]);
}

static void place_in_image(const vkhist_desc *desc, struct geometry *geometry)
{
    geometry->texels = (struct texel_params){
        .left = (uint32_t)desc->region.x,
        .top = (uint32_t)desc->region.y,
        .step = desc->step ? desc->step : 1,
        .level = desc->level,
        .first_layer = desc->first_layer,
        .size = (uint32_t)(desc->width | max_u64(desc->height, 1) << 16),
    };
    for (int d = ACROSS; d <= DOWN; d++)
        geometry->view.size[d] = divide_up(geometry->view.size[d], geometry->texels.step);
}

vkhist_status vkhist_geometry_check(const vkhist_desc *desc, const struct problem *problem,
                                    struct geometry *geometry)
{
    *geometry =
        (struct geometry){.view.size = {desc->width, max_u64(desc->height, 1), max_u64(desc->images, 1)}};
    struct view *view = &geometry->view;
    const bool in_memory = !reads_image(problem);
    const struct plane_desc planes[PLANES] = {
        {"", in_memory ? pixel_size(problem) : 0, desc->pitch, desc->image_pitch},
        {"mask_", (desc->flags & VKHIST_MASKED) != 0, desc->mask_pitch, desc->mask_image_pitch},
        {"weights_", in_memory ? problem->weights.size : 0, desc->weights_pitch, desc->weights_image_pitch},
    };
    for (int plane = 0; plane < PLANES; plane++)
        TRY(check_plane(&planes[plane], view->size, &view->planes[plane]));
    TRY(check_region(desc->region, view));
    if (!in_memory)
        place_in_image(desc, geometry);
    if (!keeps_rows(problem))
        vkhist_view_join_rows(view);
    return check_extent(problem, geometry);
}

struct view vkhist_cell_view(const struct problem *problem, const struct geometry *geometry, uint64_t cell)
{
    struct view view = geometry->view;
    for (enum dimension d = ACROSS; d <= DOWN; d++) {
        const uint64_t tile = cell % problem->tiles[d];
        const uint64_t start = tile_start(problem, geometry, d, tile);
        vkhist_view_narrow(&view, d, start, tile_start(problem, geometry, d, tile + 1) - start);
        cell /= problem->tiles[d];
    }
    vkhist_view_narrow(&view, IMAGES, cell, 1);
    return view;
}
