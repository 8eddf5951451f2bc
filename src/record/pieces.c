#include "record/pieces.h"

#include "base/numbers.h"

struct window vkhist_window_around(const struct choice *choice, uint64_t offset, uint64_t size)
{
    uint64_t before = offset % choice->alignment;
    return (struct window){offset - before, round_up(before + size, sizeof(uint32_t)), (uint32_t)before};
}

struct window vkhist_piece_window(const struct choice *choice, const struct view *piece,
                                  enum plane_name plane)
{
    return vkhist_window_around(choice, piece->planes[plane].offset, vkhist_view_span(piece, plane));
}

/* A step that the piece never takes may not fit in 32 bits. */
struct plane_params vkhist_piece_plane(const struct choice *choice, const struct view *piece,
                                       enum plane_name name)
{
    const struct plane *plane = &piece->planes[name];
    return (struct plane_params){
        .start = vkhist_piece_window(choice, piece, name).start,
        .pitch = piece->size[DOWN] > 1 ? (uint32_t)plane->steps[DOWN] : 0,
        .image_pitch = piece->size[IMAGES] > 1 ? (uint32_t)plane->steps[IMAGES] : 0,
    };
}

struct load_params vkhist_piece_vectors(const struct problem *problem, const struct choice *choice,
                                        const struct view *piece)
{
    const struct plane_params plane = vkhist_piece_plane(choice, piece, SAMPLES);
    const uint32_t size = problem->type.size;
    const uint32_t row_size = (uint32_t)piece->size[ACROSS] * pixel_size_in(piece, SAMPLES);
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

/* The tiles that a piece touches, in one dimension. */
struct stretch {
    uint32_t corner, length, first, tiles;
};

static struct stretch stretch_of(const struct problem *problem, const struct view *piece, enum dimension d)
{
    const uint64_t tiles = problem->tiles[d];
    if (problem->colour.reading & READ_MIRRORED)
        return (struct stretch){.length = (uint32_t)problem->extent[d], .tiles = (uint32_t)tiles};
    if (tiles == 1)
        return (struct stretch){reads_image(problem) ? (uint32_t)piece->corner[d] : 0,
                                (uint32_t)piece->size[d], 0, 1};
    uint64_t first = ((piece->corner[d] + 1) * tiles - 1) / problem->view.size[d];
    uint64_t last = ((piece->corner[d] + piece->size[d]) * tiles - 1) / problem->view.size[d];
    return (struct stretch){(uint32_t)piece->corner[d], (uint32_t)piece->size[d], (uint32_t)first,
                            (uint32_t)(last - first + 1)};
}

struct piece_params vkhist_piece_cells(const struct problem *problem, const struct choice *choice,
                                       const struct view *piece)
{
    const struct stretch across = stretch_of(problem, piece, ACROSS);
    const struct stretch down = stretch_of(problem, piece, DOWN);
    struct piece_params params = {
        .samples = vkhist_piece_plane(choice, piece, SAMPLES),
        .mask = vkhist_piece_plane(choice, piece, MASK),
        .weights = vkhist_piece_plane(choice, piece, WEIGHTS),
        .x = across.corner,
        .y = down.corner,
        .width = across.length,
        .height = down.length,
        .first_column = across.first,
        .first_row = down.first,
        .first_image = (uint32_t)piece->corner[IMAGES],
        .columns = across.tiles,
        .rows = down.tiles,
        .cells = across.tiles * down.tiles * (uint32_t)piece->size[IMAGES],
    };
    if (reads_image(problem))
        params.image = problem->image.params;
    return params;
}
