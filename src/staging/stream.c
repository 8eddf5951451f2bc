/* The shaders read each chunk straight from host-visible memory: they read it once, so a copy to device
 * memory would cross the bus no faster. */
#include "staging/stream.h"

#include "base/numbers.h"
#include "base/status.h"
#include "policy/submissions.h"
#include "record/record.h"
#include "results/arrays.h"
#include "staging/chunk.h"
#include "staging/inputs.h"
#include "staging/kept.h"

struct stream {
    struct staging *staging;
    const struct problem *problem;
    const struct geometry *geometry;
    const vkhist_arrays *arrays;
    struct kept_plan *kept;
    struct part_limits chunk;
    uint64_t chunks;
    vkhist_arrays earlier; /* the results of the rounds before the last, if there are any */
    bool imports;
};

static struct part_limits chunk_limits(const struct staging *staging, const struct problem *problem,
                                       const struct geometry *geometry)
{
    return (struct part_limits){
        vkhist_chunk_pixels(&staging->device->facts, problem, geometry, staging->chunk_size), UINT64_MAX};
}

vkhist_status vkhist_stream_reserve(struct staging *staging, const struct problem *problem,
                                    const struct geometry *geometry)
{
    const struct view first = vkhist_part_at(&geometry->view, chunk_limits(staging, problem, geometry), 0);
    const struct view copied = vkhist_chunk_view(problem, &first);
    for (size_t i = 0;
         i < STAGES && !vkhist_reads_in_place(&staging->device->facts, problem, &geometry->view); i++)
        TRY(vkhist_staging_reserve(staging, &staging->stages[i].samples, BUFFER_UPLOAD,
                                   vkhist_chunk_size(&copied)));
    return SUCCESS;
}

/* Gives a stage that has begun its chunk, and records the steps that count it. */
static vkhist_status load(struct stream *stream, struct stage *stage, uint64_t index, uint32_t skipped_steps)
{
    struct staging *staging = stream->staging;
    const struct view part = vkhist_part_at(&stream->geometry->view, stream->chunk, index);
    struct resources resources = {.geometry = *stream->geometry};
    stream->imports =
        stream->imports && vkhist_inputs_import(staging->device, stage, &part, stream->arrays, &resources);
    if (!stream->imports)
        TRY(vkhist_inputs_copy(staging, stage, stream->problem, &part, stream->arrays, &resources));
    const uint32_t slot = index + 1 == stream->chunks ? STAGES : (uint32_t)(index % STAGES);
    TRY(vkhist_kept_bind(staging, stream->kept, slot, &resources, stream->imports));
    vkhist_record_steps(
        stream->kept->bindings[slot].binding, stage->cmd,
        (struct dynamic_state){skipped_steps, .geometry = &resources.geometry, .problem = stream->problem});
    return SUCCESS;
}

/* Counts the chunks from `first` to `end`, too few to wrap a 32-bit count, into the readback buffer. */
static vkhist_status count_round(struct stream *stream, uint64_t first, uint64_t end)
{
    const struct device *device = stream->staging->device;
    for (uint64_t next = first; next < end; next++) {
        struct stage *stage = &stream->staging->stages[next % STAGES];
        TRY(vkhist_stage_begin(device, stage));
        TRY(load(stream, stage, next,
                 (next == first ? 0 : 1U << STEP_CLEAR) | (next + 1 == end ? 0 : 1U << STEP_TOTAL)));
        if (next + 1 == end)
            vkhist_staging_read_back(stream->staging, stage->cmd,
                                     stream->kept->plan.choice.layout.range_state);
        TRY(vkhist_stage_submit(device, stage));
    }
    TRY(vkhist_staging_drain(stream->staging, SUCCESS));
    return vkhist_buffer_invalidate(device, &stream->staging->readback);
}

static void deliver_results(const struct problem *problem, const struct layout *layout, const char *results,
                            const vkhist_arrays *arrays)
{
    vkhist_results_add(problem,
                       &(struct device_results){results, layout->stride,
                                                (const void *)(results + layout->stats),
                                                (const void *)(results + layout->sums)},
                       arrays);
}

static vkhist_status run_stream(struct stream *stream)
{
    struct staging *staging = stream->staging;
    const struct problem *problem = stream->problem;
    TRY(vkhist_kept_take(staging, problem, stream->geometry, stream->chunk.pixels, &stream->kept));
    const struct layout *layout = &stream->kept->plan.choice.layout;
    TRY(vkhist_staging_reserve(staging, &staging->readback, BUFFER_READBACK, layout->range_state));
    const void *results = staging->readback.mapped;
    const uint64_t chunks = stream->chunks;
    const uint64_t round_chunks = UINT32_MAX / stream->chunk.pixels;
    if (chunks > round_chunks)
        TRY(vkhist_results_create(problem, &stream->earlier));
    uint64_t first = 0;
    for (; chunks - first > round_chunks; first += round_chunks) {
        TRY(count_round(stream, first, first + round_chunks));
        deliver_results(problem, layout, results, &stream->earlier);
    }
    TRY(count_round(stream, first, chunks));

    vkhist_results_begin(problem, stream->arrays);
    if (first != 0)
        vkhist_results_merge(problem, stream->arrays, &stream->earlier);
    if (chunks != 0)
        deliver_results(problem, layout, results, stream->arrays);
    return SUCCESS;
}

vkhist_status vkhist_stream_count(struct staging *staging, const struct problem *problem,
                                  const struct geometry *geometry, const vkhist_arrays *arrays)
{
    struct stream stream = {
        .staging = staging,
        .problem = problem,
        .geometry = geometry,
        .arrays = arrays,
        .chunk = chunk_limits(staging, problem, geometry),
        .imports = vkhist_inputs_can_be_imported(staging->device, problem, &geometry->view, arrays),
    };
    stream.chunks = vkhist_part_count(&geometry->view, stream.chunk);
    /* After a failure the device may still be using the bindings. */
    const vkhist_status status = vkhist_staging_drain(staging, run_stream(&stream));
    vkhist_results_destroy(&stream.earlier);
    vkhist_kept_give_back(staging, stream.kept);
    return status;
}
