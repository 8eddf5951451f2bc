#include "staging/chunk.h"

#include "base/numbers.h"
#include "cpu/reference/layout.h"
#include "policy/cpu.h"
#include "staging/copy.h"

/* Bytes that a thread takes at a time. */
#define TASK_SIZE (128 << 10)

struct view vkhist_chunk_view(const struct problem *problem, const struct view *part)
{
    struct view chunk = *part;
    chunk.planes[SAMPLES].steps[ACROSS] = input_size(problem);
    chunk.plane_pitch = 0;
    chunk.chroma = (struct chroma){0};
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
    return round_up(chunk->planes[WEIGHTS].offset + vkhist_view_span(chunk, WEIGHTS), WORD_SIZE);
}

struct transfer {
    const struct problem *problem;
    const struct view *part, *chunk;
    const vkhist_arrays *arrays; /* packed into `packed`, if that is not NULL */
    enum plane_name planes;
    unsigned char *packed;
    const unsigned char *unpacked; /* and then this is unpacked into `samples`, likewise */
    unsigned char *samples;
    struct part_limits task;
    bool stays_in_cache;
};

static void copy_plane(const struct transfer *transfer, const struct view *box, enum plane_name name)
{
    const struct view *chunk = transfer->chunk;
    const size_t row_size = (size_t)(box->size[ACROSS] * pixel_size_in(box, name));
    const bool has_planes = name == SAMPLES && is_planar(transfer->problem);
    uint64_t corner[DIMENSIONS];
    for (int d = 0; d < DIMENSIONS; d++)
        corner[d] = box->corner[d] - chunk->corner[d];
    struct plane in_chunk = chunk->planes[name];
    in_chunk.offset = offset_in(&in_chunk, corner);
    for (uint64_t at[DIMENSIONS] = {0}; row_size != 0 && at[IMAGES] < box->size[IMAGES]; at[IMAGES]++) {
        for (at[DOWN] = 0; at[DOWN] < box->size[DOWN]; at[DOWN]++) {
            const uint64_t here = offset_in(&box->planes[name], at);
            const uint64_t there = offset_in(&in_chunk, at);
            if (name == SAMPLES && reads_ycbcr(transfer->problem))
                vkhist_pack_pixels(transfer->problem, box, transfer->arrays, at, (size_t)box->size[ACROSS], 0,
                                   transfer->packed + there);
            else if (has_planes && transfer->packed)
                vkhist_interleave(transfer->problem, box, plane_of(transfer->arrays, name) + here,
                                  (size_t)box->size[ACROSS], transfer->packed + there);
            else if (transfer->packed && transfer->stays_in_cache)
                memcpy(transfer->packed + there, plane_of(transfer->arrays, name) + here, row_size);
            else if (transfer->packed)
                vkhist_copy_out(transfer->packed + there, plane_of(transfer->arrays, name) + here, row_size);
            if (has_planes && transfer->unpacked)
                vkhist_deinterleave(transfer->problem, box, transfer->unpacked + there,
                                    (size_t)box->size[ACROSS], transfer->samples + here);
            else if (transfer->unpacked)
                memcpy(transfer->samples + here, transfer->unpacked + there, row_size);
        }
    }
}

static void copy_box(void *data, uint32_t worker, uint32_t task)
{
    (void)worker;
    const struct transfer *transfer = data;
    const struct view box = vkhist_part_at(transfer->part, transfer->task, task);
    for (enum plane_name name = 0; name < transfer->planes; name++)
        copy_plane(transfer, &box, name);
    vkhist_copy_finish();
}

static void run_transfer(struct pool *pool, struct transfer transfer)
{
    const struct view *part = transfer.part;
    transfer.task = (struct part_limits){TASK_SIZE / input_pixel_size(part), UINT64_MAX};
    const double time = vkhist_copying_time(view_pixels(part) * input_pixel_size(part)) +
                        (double)view_pixels(part) * vkhist_packing_time(transfer.problem);
    const uint32_t workers = vkhist_workers_for(time, pool->size);
    transfer.stays_in_cache = workers >= MIN_CACHED_COPIERS;
    vkhist_pool_run(pool, (struct loop){copy_box, &transfer, (uint32_t)vkhist_part_count(part, transfer.task),
                                        workers, NULL});
}

void vkhist_chunk_pack(struct pool *pool, const struct problem *problem, const struct view *part,
                       const vkhist_arrays *arrays, const struct view *chunk, unsigned char *buffer)
{
    run_transfer(pool, (struct transfer){problem, part, chunk, arrays, PLANES, .packed = buffer});
}

void vkhist_chunk_unpack(struct pool *pool, const struct problem *problem, const struct view *part,
                         const struct view *chunk, const unsigned char *buffer, unsigned char *samples,
                         unsigned char *saved)
{
    run_transfer(pool, (struct transfer){problem, part, chunk, VKHIST_ARRAYS(.samples = samples), SAMPLES + 1,
                                         saved, buffer, .samples = samples});
}
