/* The shaders read each chunk straight from host-visible memory: they read it once, so a copy to device
 * memory would cross the bus no faster. */
#include "host/stream.h"

#include "base/numbers.h"
#include "base/status.h"
#include "host/chunk.h"
#include "host/deliver.h"
#include "record/record.h"
#include "results/arrays.h"

struct stream {
    struct staging *staging;
    const struct problem *problem;
    const vkhist_arrays *arrays;
    vkhist_plan plan;
    struct part_limits chunk;
    vkhist_arrays earlier; /* the results of the rounds before the last, if there are any */
    vkhist_binding *bindings[STAGES];
    uint64_t bound_pixels[STAGES];
};

/* Gives an idle stage a buffer and a binding for a chunk. With one cell, the chunk's place does not matter.
 */
static vkhist_status bind(struct stream *stream, uint32_t index, const struct view *chunk)
{
    if (stream->bindings[index] && stream->problem->cells == 1 &&
        stream->bound_pixels[index] == view_pixels(chunk))
        return SUCCESS;
    vkhist_binding_destroy(stream->bindings[index]);
    stream->bindings[index] = NULL;
    stream->bound_pixels[index] = view_pixels(chunk);

    struct staging *staging = stream->staging;
    struct buffer *inputs = &staging->stages[index].samples;
    TRY(vkhist_buffer_reserve(staging->device, inputs, BUFFER_UPLOAD,
                              round_up(vkhist_chunk_size(chunk), WORD_SIZE)));
    return vkhist_binding_build(&stream->plan, vkhist_staging_resources(staging, chunk, inputs),
                                &stream->bindings[index]);
}

static void record_readback(const struct stream *stream, VkCommandBuffer cmd)
{
    const struct staging *staging = stream->staging;
    const VkBufferCopy all = {.size = stream->plan.choice.layout.range_surveys};
    vkhist_record_barrier(staging->device, cmd, COUNTING, COPYING);
    staging->device->vk.vkCmdCopyBuffer(cmd, staging->counts.handle, staging->readback.handle, 1, &all);
    vkhist_record_barrier(staging->device, cmd, COPYING, HOST_READING);
}

static vkhist_status wait_for_all(struct staging *staging)
{
    vkhist_status status = SUCCESS;
    for (uint32_t i = 0; i < STAGES; i++) {
        vkhist_status waited = vkhist_stage_wait(staging->device, &staging->stages[i]);
        if (waited.code != VKHIST_OK)
            status = waited;
    }
    return status;
}

/* Counts the chunks from `first` to `end`, too few to wrap a 32-bit count, into the readback buffer. */
static vkhist_status count_round(struct stream *stream, uint64_t first, uint64_t end)
{
    const struct device *device = stream->staging->device;
    for (uint64_t next = first; next < end; next++) {
        const uint32_t index = (uint32_t)(next % STAGES);
        struct stage *stage = &stream->staging->stages[index];
        const struct view part = vkhist_part_at(&stream->problem->view, stream->chunk, next);
        const struct view chunk = vkhist_chunk_view(stream->problem, &part);
        TRY(vkhist_stage_begin(device, stage));
        TRY(bind(stream, index, &chunk));
        vkhist_chunk_pack(&part, stream->arrays, &chunk, stage->samples.mapped);

        vkhist_record_barrier(device, stage->cmd, next == first ? COPYING : COUNTING, COUNTING);
        vkhist_record_steps(stream->bindings[index], stage->cmd,
                            (next == first ? 0 : 1U << STEP_CLEAR) | (next + 1 == end ? 0 : 1U << STEP_TOTAL),
                            NULL);
        if (next + 1 == end)
            record_readback(stream, stage->cmd);
        TRY(vkhist_stage_submit(device, stage));
    }
    return wait_for_all(stream->staging);
}

static vkhist_status prepare(struct stream *stream)
{
    struct staging *staging = stream->staging;
    TRY(vkhist_plan_build(staging->device, stream->problem, &stream->plan));
    vkhist_policy_shorten(&stream->plan.choice, stream->problem, stream->chunk.pixels);
    TRY(vkhist_staging_fit(staging, &stream->plan));
    return vkhist_buffer_reserve(staging->device, &staging->readback, BUFFER_READBACK,
                                 stream->plan.choice.layout.range_surveys);
}

static vkhist_status run(struct stream *stream)
{
    TRY(prepare(stream));
    const struct problem *problem = stream->problem;
    const struct layout *layout = &stream->plan.choice.layout;
    const void *results = stream->staging->readback.mapped;
    const uint64_t chunks = vkhist_part_count(&problem->view, stream->chunk);
    const uint64_t round_chunks = UINT32_MAX / stream->chunk.pixels;
    if (chunks > round_chunks)
        TRY(vkhist_results_create(problem, &stream->earlier));
    uint64_t first = 0;
    for (; chunks - first > round_chunks; first += round_chunks) {
        TRY(count_round(stream, first, first + round_chunks));
        vkhist_deliver(problem, layout, results, &stream->earlier);
    }
    TRY(count_round(stream, first, chunks));

    vkhist_results_begin(problem, stream->arrays);
    if (first != 0)
        vkhist_results_merge(problem, stream->arrays, &stream->earlier);
    if (chunks != 0)
        vkhist_deliver(problem, layout, results, stream->arrays);
    return SUCCESS;
}

vkhist_status vkhist_stream_count(struct staging *staging, const struct problem *problem,
                                  const vkhist_arrays *arrays)
{
    uint32_t pixel_size = 0;
    for (enum plane_name plane = 0; plane < PLANES; plane++)
        pixel_size += pixel_size_in(&problem->view, plane);
    struct stream stream = {
        .staging = staging,
        .problem = problem,
        .arrays = arrays,
        .chunk = {.pixels = staging->chunk_size / pixel_size, .span = UINT64_MAX},
    };
    vkhist_status status = run(&stream);
    /* After a failure the device may still be using the bindings. The first error is the one to report. */
    wait_for_all(staging);
    for (uint32_t i = 0; i < STAGES; i++)
        vkhist_binding_destroy(stream.bindings[i]);
    vkhist_results_destroy(&stream.earlier);
    vkhist_plan_release(&stream.plan);
    return status;
}
