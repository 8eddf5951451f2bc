/* The shaders read each chunk straight from host-visible memory: they read it once, so a copy to device
 * memory would cross the bus no faster. */
#include "staging/stream.h"

#include "base/numbers.h"
#include "base/status.h"
#include "policy/submissions.h"
#include "record/record.h"
#include "results/arrays.h"
#include "results/stats.h"
#include "staging/inputs.h"

struct stream {
    struct staging *staging;
    const struct problem *problem;
    const struct geometry *geometry;
    const vkhist_arrays *arrays;
    vkhist_plan plan;
    struct part_limits chunk;
    vkhist_arrays earlier; /* the results of the rounds before the last, if there are any */
    vkhist_binding *bindings[STAGES];
    uint64_t copied_pixels[STAGES]; /* that each was made for */
    bool imports;
};

/* Gives an idle stage a part of the input, and a binding for it. Sets `placed` to how the part lies there. */
static vkhist_status load(struct stream *stream, uint32_t index, const struct view *part,
                          struct geometry *placed)
{
    struct staging *staging = stream->staging;
    struct stage *stage = &staging->stages[index];
    struct resources resources = {.geometry = *stream->geometry};
    stream->imports =
        stream->imports && vkhist_inputs_import(staging->device, stage, part, stream->arrays, &resources);
    if (!stream->imports)
        TRY(vkhist_inputs_copy(staging->device, stage, stream->problem, part, stream->arrays, &resources));
    *placed = resources.geometry;
    /* Copies of one size lie alike in the stage, so they share a binding. */
    const uint64_t copied_pixels = stream->imports ? 0 : view_pixels(part);
    if (copied_pixels != 0 && copied_pixels == stream->copied_pixels[index])
        return SUCCESS;
    vkhist_binding_free(stream->bindings[index]);
    stream->bindings[index] = NULL;
    stream->copied_pixels[index] = copied_pixels;
    vkhist_staging_bind(staging, &resources);
    return vkhist_binding_build(&stream->plan, resources, &stream->bindings[index]);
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
        const struct view part = vkhist_part_at(&stream->geometry->view, stream->chunk, next);
        TRY(vkhist_stage_begin(device, stage));
        struct geometry placed;
        TRY(load(stream, index, &part, &placed));

        const uint32_t skipped =
            (next == first ? 0 : 1U << STEP_CLEAR) | (next + 1 == end ? 0 : 1U << STEP_TOTAL);
        vkhist_record_steps(stream->bindings[index], stage->cmd,
                            (struct dynamic_state){skipped, .geometry = &placed});
        if (next + 1 == end)
            vkhist_staging_read_back(stream->staging, stage->cmd, stream->plan.choice.layout.range_state);
        TRY(vkhist_stage_submit(device, stage));
    }
    TRY(wait_for_all(stream->staging));
    return vkhist_buffer_invalidate(device, &stream->staging->readback);
}

/* Adds the results that the device wrote to the arrays. */
static void deliver(const struct problem *problem, const struct layout *layout, const void *results,
                    const vkhist_arrays *arrays)
{
    const uint32_t *counts = results;
    const vkhist_stats *stats = (const void *)((const char *)results + layout->stats);
    const vkhist_sums *sums = (const void *)((const char *)results + layout->sums);
    for (size_t histogram = 0; histogram < histogram_count(problem); histogram++, counts += layout->stride) {
        for (size_t bin = 0; bin < problem->bins; bin++)
            arrays->counts[histogram * problem->bins + bin] += counts[bin];
        for (uint32_t counter = problem->bins; arrays->outside && counter < counter_count(problem); counter++)
            *vkhist_count_at(problem, arrays, histogram, counter) += counts[counter];
        for (uint32_t counter = 0; is_weighted(problem) && counter < counter_count(problem);
             counter++, sums++) {
            vkhist_sums *total = vkhist_sums_at(problem, arrays, histogram, counter);
            if (total)
                vkhist_sums_add(total, sums, problem->weights);
        }
    }
    for (size_t i = 0; i < stats_count(problem); i++)
        vkhist_stats_merge(&arrays->stats[i], &stats[i]);
}

static vkhist_status prepare(struct stream *stream)
{
    struct staging *staging = stream->staging;
    TRY(vkhist_plan_build(staging->device, &staging->device->tuning, stream->problem, stream->geometry,
                          &stream->plan));
    vkhist_policy_shorten(&stream->plan.choice, stream->chunk.pixels);
    TRY(vkhist_staging_fit(staging, &stream->plan));
    return vkhist_buffer_reserve(staging->device, &staging->readback, BUFFER_READBACK,
                                 stream->plan.choice.layout.range_state);
}

static vkhist_status run(struct stream *stream)
{
    TRY(prepare(stream));
    const struct problem *problem = stream->problem;
    const struct layout *layout = &stream->plan.choice.layout;
    const void *results = stream->staging->readback.mapped;
    const uint64_t chunks = vkhist_part_count(&stream->geometry->view, stream->chunk);
    const uint64_t round_chunks = UINT32_MAX / stream->chunk.pixels;
    if (chunks > round_chunks)
        TRY(vkhist_results_create(problem, &stream->earlier));
    uint64_t first = 0;
    for (; chunks - first > round_chunks; first += round_chunks) {
        TRY(count_round(stream, first, first + round_chunks));
        deliver(problem, layout, results, &stream->earlier);
    }
    TRY(count_round(stream, first, chunks));

    vkhist_results_begin(problem, stream->arrays);
    if (first != 0)
        vkhist_results_merge(problem, stream->arrays, &stream->earlier);
    if (chunks != 0)
        deliver(problem, layout, results, stream->arrays);
    return SUCCESS;
}

vkhist_status vkhist_stream_count(struct staging *staging, const struct problem *problem,
                                  const struct geometry *geometry, const vkhist_arrays *arrays)
{
    const struct device *device = staging->device;
    struct stream stream = {
        .staging = staging,
        .problem = problem,
        .geometry = geometry,
        .arrays = arrays,
        .chunk = {.pixels = vkhist_chunk_pixels(&device->facts, problem, geometry, staging->chunk_size),
                  .span = UINT64_MAX},
        .imports = vkhist_inputs_can_be_imported(device, &geometry->view, arrays),
    };
    vkhist_status status = run(&stream);
    /* After a failure the device may still be using the bindings. A loss outranks the first error. */
    const vkhist_status waited = wait_for_all(staging);
    for (uint32_t i = 0; i < STAGES; i++) {
        vkhist_binding_free(stream.bindings[i]);
        vkhist_inputs_release(device, &staging->stages[i]);
    }
    vkhist_results_destroy(&stream.earlier);
    vkhist_plan_release(&stream.plan);
    return waited.code == VKHIST_OK ? status : waited;
}
