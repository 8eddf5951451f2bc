#include "record/placement.h"

#include "desc/settings.h"
#include "policy/grids.h"

/* A step that the piece never takes may not fit in 32 bits. */
static struct plane_params plane_of(const struct dispatch *dispatch, uint32_t slot, const struct view *piece,
                                    enum plane_name name)
{
    const struct plane *plane = &piece->planes[name];
    return (struct plane_params){
        .start = bound_byte(dispatch, slot, plane->offset),
        .pitch = piece->size[DOWN] > 1 ? (uint32_t)plane->steps[DOWN] : 0,
        .image_pitch = piece->size[IMAGES] > 1 ? (uint32_t)plane->steps[IMAGES] : 0,
    };
}

static struct load_params vectors_of(const struct problem *problem, const struct view *piece,
                                     struct plane_params plane)
{
    const uint32_t size = problem->type.size;
    const uint32_t row_size = (uint32_t)piece->size[ACROSS] * pixel_size(problem);
    /* Every row gets the same number of vectors: as many as fit after the longest head. */
    uint32_t head = plane.pitch % VECTOR_SIZE == 0 ? (0 - plane.start) % VECTOR_SIZE : VECTOR_SIZE - size;
    /* A sample that may lie across two vectors is read as a single. */
    uint32_t row_vectors =
        plane.start % size || plane.pitch % size || row_size < head ? 0 : (row_size - head) / VECTOR_SIZE;
    uint32_t row_singles = (row_size - row_vectors * VECTOR_SIZE) / size;
    return (struct load_params){
        .start = plane.start,
        .pitch = plane.pitch,
        .row_vectors = row_vectors,
        .row_singles = row_singles,
        .vectors = row_vectors * (uint32_t)piece->size[DOWN],
        .singles = row_singles * (uint32_t)piece->size[DOWN],
    };
}

/* A piece among the tiles, in one dimension. */
struct tile_span {
    uint32_t start;
    uint32_t length; /* that is read: more than the piece has, where it is mirrored */
    uint32_t extent; /* that the tiles divide */
    uint32_t first_tile, last_tile;
};

static struct tile_span span_of(const struct placement *on, const struct view *piece, enum dimension d)
{
    const uint32_t tiles = on->problem->tiles[d];
    const uint64_t extent = on->geometry->extent[d];
    const uint32_t length = (uint32_t)piece->size[d];
    if (on->problem->colour.reading & READ_MIRRORED)
        return (struct tile_span){0, (uint32_t)extent, (uint32_t)extent, 0, tiles - 1};
    /* One tile may be longer than 2^32, so the kernel is told of just the piece. Only texels need its place.
     */
    const uint32_t start = tiles > 1 || reads_image(on->problem) ? (uint32_t)piece->corner[d] : 0;
    if (tiles == 1)
        return (struct tile_span){start, length, start + length, 0, 0};
    return (struct tile_span){start, length, (uint32_t)extent,
                              (uint32_t)((((uint64_t)start + 1) * tiles - 1) / extent),
                              (uint32_t)((((uint64_t)start + length) * tiles - 1) / extent)};
}

/* The loads that the largest cell of a piece takes, with LOAD_PIXELS in each. */
static uint64_t cell_items(const struct placement *on, uint64_t width, uint64_t height)
{
    if (!reads_image(on->problem))
        return divide_up(min_u64(tile_pixels(on->problem, on->geometry), width * height), LOAD_PIXELS);
    return PATCH_INVOCATIONS *
           divide_up(min_u64(tile_size(on->problem, on->geometry, ACROSS), width), PATCH_WIDTH) *
           divide_up(min_u64(tile_size(on->problem, on->geometry, DOWN), height), PATCH_HEIGHT);
}

/* Gives the dispatch a row of workgroups for each cell. The reduction has that for each axis. */
static struct piece_params place_cells(const struct placement *on, const struct view *piece,
                                       struct dispatch *dispatch)
{
    const uint32_t *tiles = on->problem->tiles;
    const struct tile_span across = span_of(on, piece, ACROSS);
    const struct tile_span down = span_of(on, piece, DOWN);
    const uint32_t cells = (across.last_tile - across.first_tile + 1) *
                           (down.last_tile - down.first_tile + 1) * (uint32_t)piece->size[IMAGES];
    const uint32_t readers = dispatch->step == STEP_REDUCE ? on->problem->axes : 1;
    const uint64_t items = cell_items(on, across.length, down.length);
    dispatch->groups[0] =
        readers * vkhist_grid_groups(on->choice, dispatch->step, items, (uint64_t)cells * readers);
    dispatch->groups[2] = (uint32_t)divide_up(cells, MAX_GRID_ROWS);
    dispatch->groups[1] = (uint32_t)divide_up(cells, dispatch->groups[2]);
    return (struct piece_params){
        .x = across.start,
        .y = down.start,
        .width = (uint32_t)piece->size[ACROSS],
        .height = (uint32_t)piece->size[DOWN],
        .first_image = (uint32_t)piece->corner[IMAGES],
        .cells = cells,
        .tile_width = across.extent / tiles[ACROSS],
        .tile_height = down.extent / tiles[DOWN],
        .remainders = across.extent % tiles[ACROSS] | down.extent % tiles[DOWN] << 16,
        .first_tile = across.first_tile | down.first_tile << 16,
        .last_tile = across.last_tile | down.last_tile << 16,
        .corner_tile = (tiles[ACROSS] - 1) | (tiles[DOWN] - 1) << 16,
    };
}

/* For a counting dispatch that has its grid. */
static struct queue_params queues_of(const struct placement *on, const struct view *piece,
                                     const struct dispatch *count)
{
    const struct variant *variant = &on->choice->steps[STEP_COUNT];
    if (!count->descriptors[BINDING_SCRATCH].buffer)
        return (struct queue_params){0};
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
    const struct plane_params samples = plane_of(dispatch, BINDING_SAMPLES, &piece, SAMPLES);
    const enum loader loader = on->choice->steps[dispatch->step].loader;
    struct push_constants *push = &dispatch->push;
    if (loader == VECTOR_LOADER) {
        const struct load_params load = vectors_of(on->problem, &piece, samples);
        dispatch->groups[0] =
            vkhist_grid_groups(on->choice, dispatch->step, (uint64_t)load.vectors + load.singles, 1);
        push->vectors.load = load;
        push->vectors.queues = queues_of(on, &piece, dispatch);
        return;
    }
    const struct piece_params cells = place_cells(on, &piece, dispatch);
    const struct plane_params mask = plane_of(dispatch, BINDING_MASK, &piece, MASK);
    if (loader == IMAGE_LOADER)
        push->image = (struct image_params){on->geometry->texels, mask, cells};
    else
        push->buffer =
            (struct buffer_params){queues_of(on, &piece, dispatch), samples,
                                   plane_of(dispatch, BINDING_WEIGHTS, &piece, WEIGHTS), mask, cells};
}

/* A drain reads the queues that the count before it was given. */
static void place_drain(const struct placement *on, struct dispatch *dispatch)
{
    struct dispatch count = *dispatch;
    count.step = STEP_COUNT;
    place_input(on, &count);
    dispatch->push.drain.queues =
        loads_pixels(&on->choice->steps[STEP_COUNT]) ? count.push.buffer.queues : count.push.vectors.queues;
}

static void place_application(const struct placement *on, struct dispatch *dispatch)
{
    const struct view *view = &on->geometry->view;
    const uint32_t group = reads_image(on->problem) ? 1 : WHOLE_PIXELS(pixel_size(on->problem));
    struct apply_params *apply = &dispatch->push.apply;
    *apply = vkhist_apply_of(on->problem, on->geometry);
    apply->luts = results_word(dispatch, on->choice->layout.luts);
    apply->samples = plane_of(dispatch, BINDING_SAMPLES, view, SAMPLES);
    apply->corrected = plane_of(dispatch, BINDING_OUTPUT, view, SAMPLES);
    apply->items = (uint32_t)(divide_up(apply->width, group) * divide_up(apply->height, LOAD_PIXELS) *
                              view->size[IMAGES]);
    dispatch->groups[0] = vkhist_grid_for_each(on->choice, STEP_APPLY, apply->items);
}

void vkhist_place(const struct placement *on, struct dispatch *dispatch)
{
    if (on->choice->steps[dispatch->step].loader != NO_LOADER)
        place_input(on, dispatch);
    else if (dispatch->step == STEP_DRAIN)
        place_drain(on, dispatch);
    else if (dispatch->step == STEP_APPLY)
        place_application(on, dispatch);
}
