/* The shaders read each chunk straight from host-visible memory: they read it once, so a copy to device
 * memory would cross the bus no faster. */
#include "host/stream.h"

#include "base/numbers.h"
#include "base/results.h"
#include "base/status.h"
#include "host/copy.h"
#include "record/binding.h"
#include "record/record.h"

#include <stdlib.h>

#define COPYING                                                                                              \
    ((struct scope){VK_PIPELINE_STAGE_TRANSFER_BIT,                                                          \
                    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT})
#define HOST_READING ((struct scope){VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT})

struct stream {
    struct staging *staging;
    const struct problem *problem;
    const unsigned char *samples;
    vkhist_plan plan;
    uint64_t chunk_pixels;
    uint64_t chunks;  /* submitted so far */
    uint64_t *totals; /* of the rounds before the last, laid out as on the device; NULL if there are none */
    vkhist_binding *bindings[STAGES];
    uint64_t bound_pixels[STAGES];
};

/* Copies `count` pixels, from pixel `first` on, without the gaps between rows. */
static void pack(const struct stream *stream, uint64_t first, uint64_t count, unsigned char *to)
{
    const struct shape shape = stream->problem->shape;
    const uint64_t size = pixel_size(stream->problem);
    while (count > 0) {
        uint64_t x = first % shape.width;
        uint64_t run = min_u64(count, shape.width - x);
        vkhist_copy_out(to, stream->samples + first / shape.width * shape.pitch + x * size,
                        (size_t)(run * size));
        to += run * size;
        first += run;
        count -= run;
    }
    vkhist_copy_finish();
}

/* Gives an idle stage a buffer and a binding for a chunk of `pixels`. */
static vkhist_status bind(struct stream *stream, uint32_t index, uint64_t pixels)
{
    if (stream->bindings[index] && stream->bound_pixels[index] == pixels)
        return SUCCESS;
    vkhist_binding_destroy(stream->bindings[index]);
    stream->bindings[index] = NULL;
    stream->bound_pixels[index] = pixels;

    struct staging *staging = stream->staging;
    struct buffer *samples = &staging->stages[index].samples;
    TRY(vkhist_buffer_reserve(staging->device, samples, BUFFER_UPLOAD,
                              round_up(pixels * pixel_size(stream->problem), sizeof(uint32_t))));
    stream->plan.problem.shape = (struct shape){.width = pixels, .height = 1};
    const vkhist_buffers buffers = {
        .samples = {samples->handle, 0, samples->size},
        .counts = {staging->counts.handle, 0, staging->counts.size},
        .scratch = {staging->scratch.handle, 0, staging->scratch.size},
    };
    return vkhist_binding_build(&stream->plan, &buffers, &stream->bindings[index]);
}

static void record_readback(const struct stream *stream, VkCommandBuffer cmd)
{
    const struct staging *staging = stream->staging;
    const VkBufferCopy all = {.size = counts_size(&stream->plan.choice, stream->problem->channels)};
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

/* Counts the pixels from `first` to `end`, too few to wrap a 32-bit count, into the readback buffer. */
static vkhist_status count_round(struct stream *stream, uint64_t first, uint64_t end)
{
    const struct device *device = stream->staging->device;
    uint64_t next = first;
    do {
        uint32_t index = (uint32_t)(stream->chunks++ % STAGES);
        struct stage *stage = &stream->staging->stages[index];
        uint64_t pixels = min_u64(stream->chunk_pixels, end - next);
        TRY(vkhist_stage_begin(device, stage));
        TRY(bind(stream, index, pixels));
        pack(stream, next, pixels, stage->samples.mapped);

        vkhist_record_barrier(device, stage->cmd, next == first ? COPYING : COUNTING, COUNTING);
        TRY(vkhist_record(stream->bindings[index], stage->cmd, next == first ? 0 : VKHIST_ACCUMULATE));
        next += pixels;
        if (next == end)
            record_readback(stream, stage->cmd);
        TRY(vkhist_stage_submit(device, stage));
    } while (next < end);
    return wait_for_all(stream->staging);
}

static uint64_t total_at(const struct stream *stream, size_t index)
{
    const uint32_t *last_round = stream->staging->readback.mapped;
    return last_round[index] + (stream->totals ? stream->totals[index] : 0);
}

static void deliver(const struct stream *stream, const vkhist_arrays *arrays)
{
    const size_t bins = stream->problem->axis.bins;
    begin_results(arrays, stream->problem->channels, stream->problem->axis.bins);
    for (size_t channel = 0; channel < stream->problem->channels; channel++) {
        size_t start = channel * stream->plan.choice.stride;
        for (size_t bin = 0; bin < bins; bin++)
            arrays->counts[channel * bins + bin] += total_at(stream, start + bin);
        arrays->outside[channel].below += total_at(stream, start + bins + COUNTER_BELOW);
        arrays->outside[channel].above += total_at(stream, start + bins + COUNTER_ABOVE);
    }
}

static vkhist_status run(struct stream *stream, const vkhist_arrays *arrays)
{
    struct staging *staging = stream->staging;
    TRY(vkhist_plan_build(staging->device, stream->problem, &stream->plan));
    vkhist_policy_shorten(&stream->plan.choice, stream->problem, stream->chunk_pixels);
    const uint64_t size = counts_size(&stream->plan.choice, stream->problem->channels);
    TRY(vkhist_buffer_reserve(staging->device, &staging->scratch, BUFFER_SCRATCH,
                              stream->plan.choice.queues.size));
    TRY(vkhist_buffer_reserve(staging->device, &staging->counts, BUFFER_COUNTS, size));
    TRY(vkhist_buffer_reserve(staging->device, &staging->readback, BUFFER_READBACK, size));

    const size_t counters = (size_t)(size / sizeof(uint32_t));
    const uint64_t pixels = pixel_count(stream->problem);
    const uint64_t round_pixels = UINT32_MAX / stream->chunk_pixels * stream->chunk_pixels;
    uint64_t first = 0;
    for (; pixels - first > round_pixels; first += round_pixels) {
        if (!stream->totals)
            stream->totals = calloc(counters, sizeof *stream->totals);
        if (!stream->totals)
            return NO_HOST_MEMORY("the 64-bit totals");
        TRY(count_round(stream, first, first + round_pixels));
        for (size_t i = 0; i < counters; i++)
            stream->totals[i] = total_at(stream, i);
    }
    TRY(count_round(stream, first, pixels));
    deliver(stream, arrays);
    return SUCCESS;
}

vkhist_status vkhist_stream_count(struct staging *staging, const struct problem *problem,
                                  const vkhist_arrays *arrays)
{
    struct stream stream = {
        .staging = staging,
        .problem = problem,
        .samples = arrays->samples,
        .chunk_pixels = staging->chunk_size / pixel_size(problem),
    };
    vkhist_status status = run(&stream, arrays);
    /* After a failure the device may still be using the bindings. The first error is the one to report. */
    wait_for_all(staging);
    for (uint32_t i = 0; i < STAGES; i++)
        vkhist_binding_destroy(stream.bindings[i]);
    free(stream.totals);
    return status;
}
