#include "staging/chunk.h"

#include "base/numbers.h"
#include "staging/copy.h"

struct view vkhist_chunk_view(const struct problem *problem, const struct view *part)
{
    struct view chunk = *part;
    uint64_t offset = 0;
    /* A correction writes whole words fastest. */
    const uint64_t row_alignment = corrects(problem) ? sizeof(uint32_t) : 1;
    for (struct plane *plane = chunk.planes; plane < chunk.planes + PLANES; plane++) {
        plane->offset = offset;
        plane->steps[DOWN] = round_up(plane->steps[ACROSS] * chunk.size[ACROSS], row_alignment);
        plane->steps[IMAGES] = plane->steps[DOWN] * chunk.size[DOWN];
        offset += round_up(plane->steps[IMAGES] * chunk.size[IMAGES], VECTOR_SIZE);
    }
    if (!keeps_rows(problem))
        vkhist_view_join_rows(&chunk);
    return chunk;
}

uint64_t vkhist_chunk_size(const struct view *chunk)
{
    return chunk->planes[WEIGHTS].offset + vkhist_view_span(chunk, WEIGHTS);
}

static void pack_plane(const struct view *part, const struct plane *plane, const unsigned char *from,
                       unsigned char *to, size_t pitch)
{
    const size_t row_size = (size_t)(part->size[ACROSS] * plane->steps[ACROSS]);
    for (uint64_t image = 0; image < part->size[IMAGES]; image++) {
        for (uint64_t y = 0; y < part->size[DOWN]; y++, to += pitch)
            vkhist_copy_out(to, from + image * plane->steps[IMAGES] + y * plane->steps[DOWN], row_size);
    }
}

void vkhist_chunk_pack(const struct view *part, const vkhist_arrays *arrays, const struct view *chunk,
                       unsigned char *buffer)
{
    for (enum plane_name name = 0; name < PLANES; name++) {
        if (vkhist_view_span(part, name) != 0)
            pack_plane(part, &part->planes[name], first_pixel(part, arrays, name),
                       buffer + chunk->planes[name].offset, (size_t)chunk->planes[name].steps[DOWN]);
    }
    vkhist_copy_finish();
}

void vkhist_chunk_unpack(const struct view *part, const struct view *chunk, const unsigned char *buffer,
                         unsigned char *samples)
{
    const struct plane *plane = &part->planes[SAMPLES];
    const uint64_t *steps = chunk->planes[SAMPLES].steps;
    for (uint64_t image = 0; image < part->size[IMAGES]; image++) {
        for (uint64_t y = 0; y < part->size[DOWN]; y++)
            memcpy(samples + plane->offset + image * plane->steps[IMAGES] + y * plane->steps[DOWN],
                   buffer + image * steps[IMAGES] + y * steps[DOWN],
                   (size_t)(part->size[ACROSS] * plane->steps[ACROSS]));
    }
}
