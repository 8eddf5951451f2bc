#include "desc/geometry.h"

#include "base/numbers.h"
#include "base/status.h"

#include <inttypes.h>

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
            return FAIL(VKHIST_INVALID,
                        "desc.%spitch or desc.%simage_pitch is set, but there is no such input", prefix,
                        prefix);
        return SUCCESS;
    }
    if (size[ACROSS] > MAX_INPUT_SIZE / given->pixel_size)
        return FAIL(VKHIST_INVALID, "desc.width is %" PRIu64 "; the input's limit is 2^62 bytes",
                    size[ACROSS]);
    uint64_t row_size = size[ACROSS] * given->pixel_size;
    uint64_t pitch = given->pitch ? given->pitch : row_size;
    if (pitch < row_size)
        return FAIL(VKHIST_INVALID,
                    "desc.%spitch is %" PRIu64 "; it must be at least a row's %" PRIu64 " bytes", prefix,
                    pitch, row_size);
    if (overflows(size[DOWN], row_size, pitch))
        return FAIL(VKHIST_INVALID,
                    "desc.height is %" PRIu64 " at a pitch of %" PRIu64 "; the input's limit is 2^62 bytes",
                    size[DOWN], pitch);

    uint64_t image_size = row_size == 0 ? 0 : (size[DOWN] - 1) * pitch + row_size;
    uint64_t image_pitch = given->image_pitch ? given->image_pitch : image_size - row_size + pitch;
    if (image_pitch < image_size)
        return FAIL(VKHIST_INVALID,
                    "desc.%simage_pitch is %" PRIu64 "; it must be at least an image's %" PRIu64 " bytes",
                    prefix, image_pitch, image_size);
    if (overflows(size[IMAGES], image_size, image_pitch))
        return FAIL(VKHIST_INVALID,
                    "desc.images is %" PRIu64 " at a pitch of %" PRIu64 "; the input's limit is 2^62 bytes",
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
        return FAIL(VKHIST_INVALID,
                    "desc.region is %" PRIu64 "x%" PRIu64 " at %" PRIu64 ",%" PRIu64
                    "; it must be inside the %" PRIu64 "x%" PRIu64 " image",
                    region.width, region.height, region.x, region.y, width, height);
    view->size[ACROSS] = region.width;
    view->size[DOWN] = region.height;
    for (struct plane *plane = view->planes; plane < view->planes + PLANES; plane++)
        plane->offset = region.x * plane->steps[ACROSS] + region.y * plane->steps[DOWN];
    return SUCCESS;
}

static vkhist_status check_tiles(const char *name, uint32_t tiles, const struct problem *problem,
                                 enum dimension d)
{
    const struct view *view = &problem->view;
    if (tiles > VKHIST_MAX_TILES)
        return FAIL(VKHIST_INVALID, "desc.%s is %" PRIu32 "; the limit is %d", name, tiles, VKHIST_MAX_TILES);
    if (tiles > 1 && view_pixels(view) != 0 && problem->operation != VKHIST_CLAHE &&
        (tiles > view->size[d] || view->size[d] > UINT32_MAX))
        return FAIL(VKHIST_INVALID,
                    "desc.%s is %" PRIu32 " for %" PRIu64
                    " pixels; there must be one for each, and under 2^32",
                    name, tiles, view->size[d]);
    return SUCCESS;
}

vkhist_status vkhist_shape_check(const vkhist_desc *desc, struct problem *problem)
{
    struct view *view = &problem->view;
    *view = (struct view){
        .size = {desc->width, desc->height ? desc->height : 1, desc->images ? desc->images : 1}};
    const bool in_memory = !reads_image(problem);
    const struct plane_desc planes[PLANES] = {
        {"", in_memory ? problem->stored.size * problem->channels : 0, desc->pitch, desc->image_pitch},
        {"mask_", (desc->flags & VKHIST_MASKED) != 0, desc->mask_pitch, desc->mask_image_pitch},
        {"weights_", in_memory ? problem->weights.size : 0, desc->weights_pitch, desc->weights_image_pitch},
    };
    for (int plane = 0; plane < PLANES; plane++)
        TRY(check_plane(&planes[plane], view->size, &view->planes[plane]));
    TRY(check_region(desc->region, view));
    for (int d = ACROSS; d <= DOWN && !in_memory; d++)
        view->size[d] = divide_up(view->size[d], problem->image.params.step);
    TRY(check_tiles("tile_columns", desc->tile_columns, problem, ACROSS));
    TRY(check_tiles("tile_rows", desc->tile_rows, problem, DOWN));
    if (view->size[IMAGES] > VKHIST_MAX_COUNTERS)
        return FAIL(VKHIST_INVALID, "desc.images is %" PRIu64 "; the limit is %d", desc->images,
                    VKHIST_MAX_COUNTERS);

    problem->tiles[ACROSS] = desc->tile_columns ? desc->tile_columns : 1;
    problem->tiles[DOWN] = desc->tile_rows ? desc->tile_rows : 1;
    problem->cells = view->size[IMAGES] * problem->tiles[ACROSS] * problem->tiles[DOWN];
    if (!keeps_rows(problem))
        vkhist_view_join_rows(view);
    problem->extent[ACROSS] = view->size[ACROSS];
    problem->extent[DOWN] = view->size[DOWN];
    return SUCCESS;
}
