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

/* The default is in proportion to the luma's. */
static uint64_t chroma_pitch_of(const vkhist_desc *desc, const struct problem *problem)
{
    const bool is_narrower = problem->chroma & CHROMA_PLANES && problem->chroma & CHROMA_HALF_WIDTH;
    return desc->chroma_pitch ? desc->chroma_pitch
           : is_narrower      ? round_up(divide_up(desc->pitch, 2), problem->stored.size)
                              : desc->pitch;
}

/* The luma has been checked as one frame. This sets the step from one to the next. */
static vkhist_status check_chroma(const vkhist_desc *desc, const struct problem *problem,
                                  struct geometry *geometry)
{
    struct view *view = &geometry->view;
    struct chroma *chroma = &view->chroma;
    uint64_t *starts = geometry->chroma_starts;
    const bool has_pairs = problem->chroma & CHROMA_PAIRS;
    chroma->shifts[ACROSS] = (problem->chroma & CHROMA_HALF_WIDTH) != 0;
    chroma->shifts[DOWN] = (problem->chroma & CHROMA_HALF_HEIGHT) != 0;
    const uint64_t size[DIMENSIONS] = {divide_up(view->size[ACROSS], 1U << chroma->shifts[ACROSS]),
                                       divide_up(view->size[DOWN], 1U << chroma->shifts[DOWN]), 1};
    const struct plane_desc given = {"chroma_", problem->stored.size << has_pairs,
                                     chroma_pitch_of(desc, problem), 0};
    TRY(check_plane(&given, size, &chroma->plane));
    if (max_u64(desc->chroma_offsets[0], desc->chroma_offsets[1]) > MAX_INPUT_SIZE / 4)
        return INVALID("desc.chroma_offsets has one of over 2^60 bytes");
    if (has_pairs && desc->chroma_offsets[1] != 0)
        return INVALID("desc.chroma_offsets[1] is set, but desc.ycbcr has one plane of pairs");
    const uint64_t luma_size = view->planes[SAMPLES].steps[IMAGES];
    const uint64_t plane_size = chroma->plane.steps[IMAGES];
    if (max_u64(luma_size, plane_size) > MAX_INPUT_SIZE / 4)
        return INVALID("desc.width, height and the pitches make a plane of over 2^60 bytes");
    starts[0] = desc->chroma_offsets[0] ? desc->chroma_offsets[0] : luma_size;
    starts[1] = has_pairs                 ? starts[0] + problem->stored.size
                : desc->chroma_offsets[1] ? desc->chroma_offsets[1]
                                          : starts[0] + plane_size;
    const uint64_t frame_size =
        max_u64(luma_size, max_u64(starts[0], has_pairs ? 0 : starts[1]) + plane_size);
    const uint64_t image_pitch = desc->image_pitch ? desc->image_pitch : frame_size;
    if (image_pitch < luma_size || overflows(view->size[IMAGES], frame_size, image_pitch))
        return INVALID("desc.image_pitch is %" PRIu64 "; it must be at least the luma's %" PRIu64
                       " bytes, and the input's limit is 2^62",
                       image_pitch, luma_size);
    view->planes[SAMPLES].steps[IMAGES] = chroma->plane.steps[IMAGES] = image_pitch;
    if (chroma_planes(problem) == 0)
        *chroma = (struct chroma){0};
    return SUCCESS;
}

/* The first channel has been checked as one image. This sets the steps to the next plane and the next image.
 */
static vkhist_status check_planar(const vkhist_desc *desc, const struct problem *problem, struct view *view)
{
    struct plane *first = &view->planes[SAMPLES];
    const uint64_t size = view->size[ACROSS] == 0 ? 0
                                                  : (view->size[DOWN] - 1) * first->steps[DOWN] +
                                                        view->size[ACROSS] * first->steps[ACROSS];
    view->plane_pitch = desc->plane_pitch ? desc->plane_pitch : first->steps[IMAGES];
    if (view->plane_pitch < size || view->plane_pitch > MAX_INPUT_SIZE / VKHIST_MAX_CHANNELS)
        return INVALID("desc.plane_pitch is %" PRIu64 "; it must be at least a plane's %" PRIu64
                       " bytes, and the limit is 2^60",
                       view->plane_pitch, size);
    first->steps[IMAGES] = desc->image_pitch ? desc->image_pitch : problem->channels * view->plane_pitch;
    if (first->steps[IMAGES] < size || overflows(view->size[IMAGES], size, first->steps[IMAGES]))
        return INVALID("desc.image_pitch is %" PRIu64 "; it must be at least a plane's %" PRIu64
                       " bytes, and the input's limit is 2^62",
                       first->steps[IMAGES], size);
    return SUCCESS;
}

static void crop(struct view *view, vkhist_rect region)
{
    vkhist_view_narrow(view, ACROSS, region.x, region.width);
    vkhist_view_narrow(view, DOWN, region.y, region.height);
    view->corner[ACROSS] = view->corner[DOWN] = 0;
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
    crop(view, region);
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

static void set_extent(const struct problem *problem, struct geometry *geometry)
{
    const uint64_t *size = geometry->view.size;
    const uint32_t *tiles = problem->tiles;
    /* Once either size does not divide, OpenCV's CLAHE extends both to the next multiple above. */
    const bool extends = problem->operation->blends_tiles &&
                         (size[ACROSS] % tiles[ACROSS] != 0 || size[DOWN] % tiles[DOWN] != 0);
    for (int d = ACROSS; d <= DOWN; d++)
        geometry->extent[d] = extends ? (size[d] / tiles[d] + 1) * tiles[d] : size[d];
}

static vkhist_status check_extent(const struct problem *problem, const struct geometry *geometry)
{
    const uint64_t *size = geometry->view.size;
    const uint32_t *tiles = problem->tiles;
    const uint64_t *extent = geometry->extent;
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

void vkhist_geometry_join_rows(const struct problem *problem, struct geometry *geometry)
{
    if (!keeps_rows(problem) && runs_upwards(&geometry->view.planes[SAMPLES]))
        vkhist_view_flip(&geometry->view);
    if (!keeps_rows(problem))
        vkhist_view_join_rows(&geometry->view);
    set_extent(problem, geometry);
}

vkhist_status vkhist_geometry_check(const vkhist_desc *desc, const struct problem *problem,
                                    struct geometry *geometry)
{
    *geometry =
        (struct geometry){.view.size = {desc->width, max_u64(desc->height, 1), max_u64(desc->images, 1)}};
    struct view *view = &geometry->view;
    const bool in_memory = !reads_image(problem);
    const bool has_chroma = in_memory && problem->chroma & (CHROMA_PAIRS | CHROMA_PLANES);
    const uint32_t size =
        problem->is_video || is_planar(problem) ? input_type(problem).size : input_size(problem);
    const struct plane_desc planes[PLANES] = {
        {"", in_memory ? size : 0, desc->pitch, has_chroma || is_planar(problem) ? 0 : desc->image_pitch},
        {"mask_", (desc->flags & VKHIST_MASKED) != 0, desc->mask_pitch, desc->mask_image_pitch},
        {"weights_", in_memory ? problem->weights.size : 0, desc->weights_pitch, desc->weights_image_pitch},
    };
    for (int plane = 0; plane < PLANES; plane++)
        TRY(check_plane(&planes[plane], view->size, &view->planes[plane]));
    if (has_chroma)
        TRY(check_chroma(desc, problem, geometry));
    if (is_planar(problem))
        TRY(check_planar(desc, problem, view));
    if (desc->flags & VKHIST_BOTTOM_UP)
        vkhist_view_flip(view);
    geometry->origin[ACROSS] = desc->region.x;
    geometry->origin[DOWN] = desc->region.y;
    TRY(check_region(desc->region, view));
    if (!in_memory)
        place_in_image(desc, geometry);
    vkhist_geometry_join_rows(problem, geometry);
    return check_extent(problem, geometry);
}

struct geometry vkhist_geometry_of_frame(const struct problem *problem, const struct geometry *largest,
                                         vkhist_rect region)
{
    struct geometry frame = *largest;
    crop(&frame.view, region);
    for (int d = ACROSS; d <= DOWN; d++)
        frame.view.size[d] = divide_up(frame.view.size[d], frame.texels.step);
    frame.texels.left = (uint32_t)region.x;
    frame.texels.top = (uint32_t)region.y;
    frame.texels.size = (uint32_t)(region.width | region.height << 16);
    frame.mode = MODE_REGION;
    set_extent(problem, &frame);
    return frame;
}

uint64_t vkhist_samples_reach(const struct problem *problem, const struct geometry *geometry)
{
    const uint64_t chroma = vkhist_view_chroma_reach(&geometry->view);
    uint64_t reach = vkhist_view_reach(&geometry->view, SAMPLES);
    for (uint32_t i = 0; i < chroma_planes(problem) && chroma != 0; i++)
        reach = max_u64(reach, geometry->chroma_starts[i] + chroma);
    return reach == 0 ? 0 : reach + (problem->channels - 1) * geometry->view.plane_pitch;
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
