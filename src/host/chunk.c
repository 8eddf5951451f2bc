#include "host/chunk.h"

#include "base/numbers.h"
#include "host/copy.h"

struct view vkhist_chunk_view(const struct problem *problem, const struct view *part)
{
    struct view chunk = *part;
    uint64_t offset = 0;
    for (struct plane *plane = chunk.planes; plane < chunk.planes + PLANES; plane++) {
        plane->offset = offset;
        plane->steps[DOWN] = plane->steps[ACROSS] * chunk.size[ACROSS];
        plane->steps[IMAGES] = plane->steps[DOWN] * chunk.size[DOWN];
        offset += round_up(plane->steps[IMAGES] * chunk.size[IMAGES], VECTOR_SIZE);
    }
    if (!is_tiled(problem))
        vkhist_view_join_rows(&chunk);
    return chunk;
}

uint64_t vkhist_chunk_size(const struct view *chunk)
{
    return chunk->planes[WEIGHTS].offset + vkhist_view_span(chunk, WEIGHTS);
}

static void pack_plane(const struct view *part, const struct plane *plane, const unsigned char *from,
                       unsigned char *to)
{
    const size_t row_size = (size_t)(part->size[ACROSS] * plane->steps[ACROSS]);
    for (uint64_t image = 0; image < part->size[IMAGES]; image++) {
        for (uint64_t y = 0; y < part->size[DOWN]; y++, to += row_size)
            vkhist_copy_out(to, from + plane->offset + image * plane->steps[IMAGES] + y * plane->steps[DOWN],
                            row_size);
    }
}

void vkhist_chunk_pack(const struct view *part, const vkhist_arrays *arrays, const struct view *chunk,
                       unsigned char *buffer)
{
    const void *const inputs[PLANES] = {arrays->samples, arrays->mask, arrays->weights};
    for (enum plane_name name = 0; name < PLANES; name++) {
        if (vkhist_view_span(part, name) != 0)
            pack_plane(part, &part->planes[name], inputs[name], buffer + chunk->planes[name].offset);
    }
    vkhist_copy_finish();
}
