#include "record/placement.h"

#include "desc/settings.h"
#include "policy/grids.h"

/* A step that the piece never takes may not fit in 32 bits. */
static struct plane_params plane_params_of(const struct dispatch *dispatch, uint32_t slot,
                                           const struct view *piece, enum plane_name name)
{
    const struct plane *plane = &piece->planes[name];
    return (struct plane_params){
        .start = bound_byte(dispatch, slot, plane->offset),
        .pitch = piece->size[DOWN] > 1 ? (uint32_t)plane->steps[DOWN] : 0,
        .image_pitch = piece->size[IMAGES] > 1 ? (uint32_t)plane->steps[IMAGES] : 0,
    };
}

/* A piece among the tiles, in one dimension. */
struct tile_span {
    uint32_t start;
    uint32_t length; /* that is read: more than the piece has, where it is mirrored */
    uint32_t extent; /* that the tiles divide */
    uint32_t first_tile, last_tile;
};

static struct tile_span tile_span_of(const struct placement *on, const struct view *piece, enum dimension d)
{
    const uint32_t tiles = on->problem->tiles[d];
    const uint64_t extent = on->geometry->extent[d];
    const uint32_t length = (uint32_t)piece->size[d];
    if (on->problem->colour.reading & READ_MIRRORED)
        return (struct tile_span){0, (uint32_t)extent, (uint32_t)extent, 0, tiles - 1};
    /* One tile may be longer than 2^32, so the kernel is told of just the piece. Only texels and a pattern
     * need its place. */
    const uint32_t start = tiles > 1 || reads_image(on->problem) || on->geometry->pattern.radius != 0
                               ? (uint32_t)piece->corner[d]
                               : 0;
    if (tiles == 1)
        return (struct tile_span){start, length, start + length, 0, 0};
    return (struct tile_span){start, length, (uint32_t)extent,
                              (uint32_t)((((uint64_t)start + 1) * tiles - 1) / extent),
                              (uint32_t)((((uint64_t)start + length) * tiles - 1) / extent)};
}

static uint32_t reciprocal_of(uint64_t divisor)
{
    return (uint32_t)(UINT32_MAX / max_u64(divisor, 1));
}

/* For tiles of up to this size, so many of which lie side by side in a strip. */
static struct patch_params patches_of(const struct variant *variant, uint64_t width, uint64_t height,
                                      uint32_t together)
{
    uint32_t bits = 0;
    while (1U << bits < (together > 1 ? together * width : PATCH_WIDTH))
        bits++;
    const uint32_t patch_width = (variant->reading & READ_GATHER ? 2U : 1U) << bits;
    const uint32_t patch_height = PATCH_INVOCATIONS * LOAD_PIXELS * variant->fours / patch_width;
    const uint32_t across = (uint32_t)divide_up(width, patch_width);
    return (struct patch_params){across | bits << 16 | together << 24, reciprocal_of(across),
                                 across * (uint32_t)divide_up(height, patch_height)};
}

/* Gives the dispatch a row of workgroups for each cell, or for each strip. */
static struct piece_params place_cells(const struct placement *on, const struct view *piece,
                                       struct dispatch *dispatch)
{
    const struct variant *variant = &on->choice->steps[dispatch->step];
    const uint32_t *tiles = on->problem->tiles;
    const struct tile_span across = tile_span_of(on, piece, ACROSS);
    const struct tile_span down = tile_span_of(on, piece, DOWN);
    const uint64_t width = divide_up(across.extent, tiles[ACROSS]);
    const uint64_t height = divide_up(min_u64(divide_up(down.extent, tiles[DOWN]), down.length),
                                      variant->reading & READ_ROWS_APART ? variant->split : 1);
    const uint32_t together = (uint32_t)max_u64(min_u64(variant->strip, PATCH_INVOCATIONS / width), 1);
    const uint32_t rows = (uint32_t)(divide_up(across.last_tile - across.first_tile + 1, together) *
                                     (down.last_tile - down.first_tile + 1) * piece->size[IMAGES]);
    uint64_t items = divide_up(min_u64(width, across.length) * height, LOAD_PIXELS);
    if (reads_patches(variant)) {
        dispatch->push.input.patches = patches_of(variant, width, height, together);
        items = (uint64_t)dispatch->push.input.patches.count * PATCH_INVOCATIONS * variant->fours;
    }
    dispatch->groups[0] = variant->split * vkhist_grid_groups(on->choice, dispatch->step, items,
                                                              (uint64_t)rows * variant->split);
    dispatch->groups[2] = (uint32_t)divide_up(rows, MAX_GRID_ROWS);
    dispatch->groups[1] = (uint32_t)divide_up(rows, dispatch->groups[2]);
    return (struct piece_params){
        .x = across.start,
        .y = down.start,
        .first_image = (uint32_t)piece->corner[IMAGES],
        .rows = rows,
        .tile_width = across.extent / tiles[ACROSS],
        .tile_height = down.extent / tiles[DOWN],
        .remainders = across.extent % tiles[ACROSS] | down.extent % tiles[DOWN] << 16,
        .first_tile = across.first_tile | down.first_tile << 16,
        .last_tile = across.last_tile | down.last_tile << 16,
        .corner_tile = (tiles[ACROSS] - 1) | (tiles[DOWN] - 1) << 16,
    };
}

/* Every row of every cell gets the same number: as many as fit in the narrowest after the longest head. */
static uint32_t bundles_in_row(const struct placement *on, const struct piece_params *cells,
                               const struct input_params *input)
{
    const uint32_t size = loaded_size(on->problem);
    const uint32_t bundle_pixels = PIXELS_IN_BUNDLE(size);
    const bool is_even = cells->x == 0 && (cells->remainders & UINT16_MAX) == 0;
    const uint32_t tile_step = on->problem->tiles[ACROSS] == 1 ? 0 : size * (is_even ? cells->tile_width : 1);
    const uint32_t steps = input->samples.pitch | input->samples.image_pitch | tile_step;
    if ((input->samples.start | steps) % input_type(on->problem).size != 0)
        return 0;
    const bool has_one_head =
        steps % VECTOR_SIZE == 0 && input->samples.start % (size / BUNDLE_VECTORS(size)) == 0;
    uint32_t head = has_one_head ? 0 : bundle_pixels - 1;
    while (has_one_head && (input->samples.start + head * size) % VECTOR_SIZE != 0)
        head++;
    const uint32_t mirrored = on->problem->colour.reading & READ_MIRRORED
                                  ? (uint32_t)on->geometry->extent[ACROSS] - input->width
                                  : 0;
    return cells->tile_width > head + mirrored ? (cells->tile_width - head - mirrored) / bundle_pixels : 0;
}

/* For a counting dispatch that has its grid. */
static struct queue_params queues_of(const struct placement *on, const struct view *piece,
                                     const struct dispatch *count)
{
    const struct variant *variant = &on->choice->steps[STEP_COUNT];
    return (struct queue_params){
        .start = bound_byte(count, BINDING_SCRATCH, 0) / WORD_SIZE,
        .groups = count->groups[0],
        .blocks = variant->weight_size != 0 ? (uint32_t)vkhist_sorted_batches(variant, view_pixels(piece))
                                            : on->choice->queues.blocks,
    };
}

static void place_input(const struct placement *on, struct dispatch *dispatch)
{
    const struct view piece = vkhist_part_at(&on->geometry->view, on->choice->piece, dispatch->piece);
    const struct piece_params cells = place_cells(on, &piece, dispatch);
    struct input_params *input = &dispatch->push.input;
    if (takes_step(on->choice, STEP_DRAIN) && dispatch->step == STEP_COUNT)
        input->queues = queues_of(on, &piece, dispatch);
    input->samples = plane_params_of(dispatch, BINDING_SAMPLES, &piece, SAMPLES);
    input->width = (uint32_t)piece.size[ACROSS];
    input->height = (uint32_t)piece.size[DOWN];
    const struct variant *variant = &on->choice->steps[dispatch->step];
    if (!reads_patches(variant) && variant->fours != 0) {
        input->row_bundles.value = bundles_in_row(on, &cells, input);
        input->row_bundles.reciprocal = reciprocal_of(input->row_bundles.value);
    }
    if (variant->reading & READ_PLAIN)
        return;
    input->piece = cells;
    if (variant->reading & READ_METERED && !(variant->reading & READ_TILES))
        input->pattern = on->geometry->pattern;
    input->mask = plane_params_of(dispatch, BINDING_MASK, &piece, MASK);
    uint32_t unscale = on->geometry->unscale;
    unscale |= unscale == UNSCALE_FROM_BUFFER ? bound_byte(dispatch, BINDING_OUTPUT, 0) / WORD_SIZE : 0;
    if (!reads_image(on->problem)) {
        input->weights = plane_params_of(dispatch, BINDING_WEIGHTS, &piece, WEIGHTS);
        input->buffer_unscale = unscale;
        if (is_mosaic(on->problem))
            input->mosaic_phase = mosaic_phase(on->problem, on->geometry, ACROSS, piece.corner[ACROSS]) |
                                  mosaic_phase(on->problem, on->geometry, DOWN, piece.corner[DOWN]) << 16;
        return;
    }
    input->texels = on->geometry->texels;
    input->size_reciprocals[0] = reciprocal_of(input->texels.size & UINT16_MAX);
    input->size_reciprocals[1] = reciprocal_of(input->texels.size >> 16);
    input->image_unscale = unscale;
    dispatch->push.mode |= on->geometry->mode;
}

/* A drain reads the queues that the count before it was given. */
static void place_drain(const struct placement *on, struct dispatch *dispatch)
{
    struct dispatch count = *dispatch;
    count.step = STEP_COUNT;
    place_input(on, &count);
    dispatch->push.drain.queues = count.push.input.queues;
}

static void place_application(const struct placement *on, struct dispatch *dispatch)
{
    const struct view *view = &on->geometry->view;
    const uint32_t group = reads_image(on->problem) ? 1 : WHOLE_PIXELS(loaded_size(on->problem));
    struct apply_params *apply = &dispatch->push.apply;
    const struct apply_params bound = *apply;
    *apply = vkhist_apply_of(on->problem, on->geometry);
    apply->luts = bound.luts;
    /* A frame may have fewer tiles. */
    apply->image_luts =
        bound.image_luts == 0 ? 0 : (uint32_t)image_luts(on->problem) * on->choice->layout.stride;
    apply->samples = plane_params_of(dispatch, BINDING_SAMPLES, view, SAMPLES);
    apply->corrected = plane_params_of(dispatch, BINDING_OUTPUT, view, SAMPLES);
    apply->items = (uint32_t)(divide_up(apply->width, group) * divide_up(apply->height, LOAD_PIXELS) *
                              view->size[IMAGES]);
    dispatch->groups[0] = vkhist_grid_for_each(on->choice, STEP_APPLY, apply->items);
}

void vkhist_place(const struct placement *on, struct dispatch *dispatch)
{
    if (on->choice->steps[dispatch->step].reads_input)
        place_input(on, dispatch);
    else if (dispatch->step == STEP_DRAIN)
        place_drain(on, dispatch);
    else if (dispatch->step == STEP_APPLY)
        place_application(on, dispatch);
}

bool vkhist_groups_own_cells(const struct placement *on)
{
    const struct view *view = &on->geometry->view;
    const uint64_t images = on->problem->cells / on->problem->tiles[ACROSS] / on->problem->tiles[DOWN];
    if (vkhist_part_count(view, on->choice->piece) != 1 ||
        on->geometry->extent[ACROSS] < on->problem->tiles[ACROSS] ||
        on->geometry->extent[DOWN] < on->problem->tiles[DOWN] ||
        view_pixels(view) != on->geometry->extent[ACROSS] * on->geometry->extent[DOWN] * images)
        return false;
    struct dispatch count = {.step = STEP_COUNT};
    place_cells(on, view, &count);
    return count.groups[0] == 1;
}
