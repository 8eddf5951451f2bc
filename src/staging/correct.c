/* A correction reads its pixels twice, so across a bus they go to the device's own memory, and come back from
 * there. They travel in chunks, each on the bus while the host copies another. */
#include "staging/correct.h"

#include "base/numbers.h"
#include "base/status.h"
#include "policy/submissions.h"
#include "record/record.h"
#include "staging/chunk.h"
#include "staging/inputs.h"
#include "staging/kept.h"

/* A slider corrects one picture again and again, so its buffers are kept; but not those of a huge one. */
#define MAX_KEPT_SIZE (128 << 20)

struct trip {
    struct staging *staging;
    const struct problem *problem;
    const struct geometry *geometry;
    const struct correction *correction;
    struct kept_plan *kept;
    struct resources resources;
    bool crosses_bus, is_imported;
    struct part_limits chunk;
    uint64_t chunks, delivered;
};

struct geometry vkhist_copied_geometry(const struct problem *problem, const struct geometry *geometry)
{
    struct geometry copied = *geometry;
    copied.view = vkhist_chunk_view(problem, &geometry->view);
    return copied;
}

bool vkhist_device_can_correct(const struct device *device, const struct problem *problem,
                               const struct geometry *geometry)
{
    const struct geometry copied = vkhist_copied_geometry(problem, geometry);
    return vkhist_corrects_in_time(&device->facts, problem, geometry) &&
           vkhist_device_takes(device, problem, &copied) &&
           vkhist_chunk_size(&copied.view) < device->facts.max_allocation_size;
}

static uint64_t output_size(const struct view *view)
{
    return round_up(vkhist_view_span(view, SAMPLES), WORD_SIZE);
}

vkhist_status vkhist_correction_reserve(struct staging *staging, const struct problem *problem,
                                        const struct geometry *geometry)
{
    const struct view copied = vkhist_chunk_view(problem, &geometry->view);
    TRY(vkhist_staging_reserve(staging, &staging->stages[0].samples, BUFFER_UPLOAD,
                               vkhist_chunk_size(&copied)));
    TRY(vkhist_staging_reserve(staging, &staging->output, BUFFER_DOWNLOAD, output_size(&copied)));
    if (!is_across_bus(&staging->device->facts))
        return SUCCESS;
    TRY(vkhist_staging_reserve(staging, &staging->local_input, BUFFER_SAMPLES, vkhist_chunk_size(&copied)));
    return vkhist_staging_reserve(staging, &staging->local_output, BUFFER_COUNTS, output_size(&copied));
}

/* The output is never the caller's memory, which a failure must leave as it was. */
static vkhist_status place(struct trip *trip)
{
    struct staging *staging = trip->staging;
    const struct device *device = staging->device;
    const struct view *view = &trip->geometry->view;
    const vkhist_arrays *inputs = trip->correction->inputs;
    vkhist_buffers *buffers = &trip->resources.buffers;
    trip->is_imported = !trip->crosses_bus &&
                        vkhist_inputs_can_be_imported(device, trip->problem, view, inputs) &&
                        vkhist_device_takes(device, trip->problem, trip->geometry) &&
                        vkhist_inputs_import(device, &staging->stages[0], view, inputs, &trip->resources);
    if (trip->is_imported) {
        TRY(vkhist_staging_reserve(staging, &staging->output, BUFFER_DOWNLOAD, output_size(view)));
    } else {
        TRY(vkhist_correction_reserve(staging, trip->problem, trip->geometry));
        trip->resources.geometry = vkhist_copied_geometry(trip->problem, trip->geometry);
        buffers->samples = buffers->mask = buffers->weights =
            whole_buffer(trip->crosses_bus ? &staging->local_input : &staging->stages[0].samples);
    }
    buffers->output = whole_buffer(trip->crosses_bus ? &staging->local_output : &staging->output);
    if (!trip->correction->target)
        return SUCCESS;
    const struct problem *problem = trip->problem;
    const size_t black = problem->colour.params.black;
    TRY(vkhist_staging_reserve(staging, &staging->target, BUFFER_UPLOAD,
                               (black + target_words(problem)) * WORD_SIZE));
    buffers->target = whole_buffer(&staging->target);
    uint32_t *counts = (uint32_t *)staging->target.mapped + black;
    for (size_t lut = 0; lut < cell_luts(problem); lut++, counts += vkhist_lut_stride(problem)) {
        for (size_t value = 0; value < problem->bins; value++)
            counts[value] = (uint32_t)trip->correction->target[lut * problem->bins + value];
    }
    return SUCCESS;
}

/* Records the copy of one plane of a chunk between two buffers that are laid out alike. */
static void record_copy(const struct trip *trip, VkCommandBuffer cmd, uint64_t index, enum plane_name plane,
                        const struct buffer *from, const struct buffer *to)
{
    const struct view part = vkhist_part_at(&trip->resources.geometry.view, trip->chunk, index);
    const VkBufferCopy copy = {part.planes[plane].offset, part.planes[plane].offset,
                               vkhist_view_span(&part, plane)};
    if (trip->crosses_bus && copy.size != 0)
        trip->staging->device->vk.vkCmdCopyBuffer(cmd, from->handle, to->handle, 1, &copy);
}

/* Step i sends chunk i up. The last of those steps also corrects, and it and those after bring a chunk down.
 */
static vkhist_status submit(const struct trip *trip, uint64_t step)
{
    struct staging *staging = trip->staging;
    const struct device *device = staging->device;
    struct stage *stage = &staging->stages[step % STAGES];
    const struct buffer *upload = &staging->stages[0].samples;
    TRY(vkhist_stage_begin(device, stage));
    if (step < trip->chunks && !trip->is_imported) {
        const struct view part = vkhist_part_at(&trip->geometry->view, trip->chunk, step);
        vkhist_chunk_pack(staging->pool, trip->problem, &part, trip->correction->inputs,
                          &trip->resources.geometry.view, upload->mapped);
        for (enum plane_name plane = 0; plane < PLANES; plane++)
            record_copy(trip, stage->cmd, step, plane, upload, &staging->local_input);
    }
    if (step + 1 == trip->chunks) {
        vkhist_record_barrier(device, stage->cmd, COPYING, COUNTING);
        vkhist_record_steps(trip->kept->bindings[0].binding, stage->cmd,
                            (struct dynamic_state){.correction = trip->correction->params});
        vkhist_record_barrier(device, stage->cmd, COUNTING, COPYING);
    }
    if (step + 1 >= trip->chunks)
        record_copy(trip, stage->cmd, step + 1 - trip->chunks, SAMPLES, &staging->local_output,
                    &staging->output);
    return vkhist_stage_submit(device, stage);
}

/* A later chunk may yet fail. So what this one replaces is kept in the upload buffer, where in a correction
 * in place it is already. */
static vkhist_status deliver_output(struct trip *trip)
{
    struct staging *staging = trip->staging;
    const struct correction *correction = trip->correction;
    TRY(vkhist_stage_wait(staging->device, &staging->stages[(trip->chunks - 1 + trip->delivered) % STAGES]));
    TRY(vkhist_buffer_invalidate(staging->device, &staging->output));
    const struct view part = vkhist_part_at(&trip->geometry->view, trip->chunk, trip->delivered++);
    const bool saves = trip->delivered < trip->chunks && correction->output != correction->inputs->samples;
    vkhist_chunk_unpack(staging->pool, trip->problem, &part, &trip->resources.geometry.view,
                        staging->output.mapped, correction->output,
                        saves ? staging->stages[0].samples.mapped : NULL);
    return SUCCESS;
}

static void undo(const struct trip *trip)
{
    for (uint64_t index = 0; index < trip->delivered; index++) {
        const struct view part = vkhist_part_at(&trip->geometry->view, trip->chunk, index);
        vkhist_chunk_unpack(trip->staging->pool, trip->problem, &part, &trip->resources.geometry.view,
                            trip->staging->stages[0].samples.mapped, trip->correction->output, NULL);
    }
}

static vkhist_status run_trip(struct trip *trip)
{
    struct staging *staging = trip->staging;
    TRY(place(trip));
    TRY(vkhist_kept_take(staging, trip->problem, &trip->resources.geometry, UINT64_MAX, &trip->kept));
    TRY(vkhist_kept_bind(staging, trip->kept, 0, &trip->resources, trip->is_imported));
    for (uint64_t step = 0; trip->delivered < trip->chunks;) {
        /* A stage is free once the chunk that it brought down is delivered. */
        if (step < trip->chunks - 1 + min_u64(trip->delivered + STAGES, trip->chunks))
            TRY(submit(trip, step++));
        else
            TRY(deliver_output(trip));
    }
    return SUCCESS;
}

vkhist_status vkhist_device_correct(struct staging *staging, const struct problem *problem,
                                    const struct geometry *geometry, const struct correction *correction)
{
    const vkhist_facts *facts = &staging->device->facts;
    struct trip trip = {staging,
                        problem,
                        geometry,
                        correction,
                        .resources.geometry = *geometry,
                        .crosses_bus = is_across_bus(facts),
                        .chunk = {UINT64_MAX, UINT64_MAX}};
    if (trip.crosses_bus)
        trip.chunk.pixels = vkhist_chunk_pixels(facts, problem, geometry, staging->chunk_size);
    trip.chunks = vkhist_part_count(&geometry->view, trip.chunk);
    const vkhist_status status = vkhist_staging_drain(staging, run_trip(&trip));
    if (status.code != VKHIST_OK)
        undo(&trip);
    vkhist_kept_give_back(staging, trip.kept);
    if (max_u64(staging->stages[0].samples.size, staging->output.size) > MAX_KEPT_SIZE)
        vkhist_staging_release_buffers(staging);
    return status;
}
