#include "record/pieces.h"

#include "base/numbers.h"

/* The largest piece: several whole rows, or a part of one row. */
static struct shape full_piece(const struct problem *problem, const struct choice *choice)
{
    struct shape shape = problem->shape;
    uint64_t row_size = shape.width * pixel_size(problem);
    /* Whole vectors, so that every part of an aligned row is aligned. */
    if (shape.width > choice->piece_pixels)
        return (struct shape){.width = choice->piece_pixels / VECTOR_SIZE * VECTOR_SIZE, .height = 1};
    if (shape.height > 1)
        shape.height = min_u64(min_u64(shape.height, choice->piece_pixels / shape.width),
                               (choice->piece_size - row_size) / shape.pitch + 1);
    return shape;
}

static struct load_params divide_rows(const struct problem *problem, struct shape shape, uint32_t start)
{
    uint32_t size = problem->sample_size;
    uint32_t pitch = (uint32_t)shape.pitch;
    uint32_t row_size = (uint32_t)shape.width * pixel_size(problem);
    /* Every row gets the same number of vectors: as many as fit after the longest head. */
    uint32_t head = pitch % VECTOR_SIZE == 0 ? (0 - start) % VECTOR_SIZE : VECTOR_SIZE - size;
    /* A sample that may lie across two vectors is read as a single. */
    uint32_t row_vectors =
        start % size || pitch % size || row_size < head ? 0 : (row_size - head) / VECTOR_SIZE;
    uint32_t row_singles = (row_size - row_vectors * VECTOR_SIZE) / size;
    return (struct load_params){
        .start = start,
        .pitch = pitch,
        .row_vectors = row_vectors,
        .row_singles = row_singles,
        .vectors = row_vectors * (uint32_t)shape.height,
        .singles = row_singles * (uint32_t)shape.height,
    };
}

struct window vkhist_window_around(const struct choice *choice, uint64_t offset, uint64_t size)
{
    uint64_t before = offset % choice->alignment;
    return (struct window){.offset = offset - before, .range = round_up(before + size, sizeof(uint32_t))};
}

uint64_t vkhist_piece_count(const struct problem *problem, const struct choice *choice)
{
    if (problem->shape.width == 0)
        return 0;
    struct shape full = full_piece(problem, choice);
    return divide_up(problem->shape.width, full.width) * divide_up(problem->shape.height, full.height);
}

struct piece vkhist_piece_at(const struct problem *problem, const struct choice *choice, uint64_t offset,
                             uint64_t index)
{
    const struct shape whole = problem->shape;
    const struct shape full = full_piece(problem, choice);
    uint64_t across = divide_up(whole.width, full.width);
    uint64_t x = index % across * full.width;
    uint64_t y = index / across * full.height;
    struct shape shape = {.width = min_u64(full.width, whole.width - x),
                          .height = min_u64(full.height, whole.height - y)};
    shape.pitch = shape.height > 1 ? whole.pitch : 0;

    offset += y * whole.pitch + x * pixel_size(problem);
    struct window window = vkhist_window_around(choice, offset, shape_size(shape, pixel_size(problem)));
    return (struct piece){.window = window,
                          .load = divide_rows(problem, shape, (uint32_t)(offset - window.offset))};
}
