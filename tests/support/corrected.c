#include "support/corrected.h"

#include "support/random.h"

#include <stdlib.h>
#include <string.h>

uint8_t *corrected_by(vkhist_context *context, const struct job *job)
{
    uint8_t *output = memset(allocate(job->size), UNTOUCHED, job->size);
    expect_ok(vkhist_correct(context, &job->desc,
                             VKHIST_ARRAYS(.samples = job->samples, .samples_size = job->size,
                                           .mask = job->mask, .mask_size = job->size),
                             &job->correction, output, job->size));
    return output;
}

uint8_t *corrected_on_cpu(const struct job *job)
{
    vkhist_context *reference = open_reference();
    vkhist_context *cpu = open_cpu();
    uint8_t *output = corrected_by(reference, job);
    uint8_t *tuned = corrected_by(cpu, job);
    expect_bytes(tuned, output, job->size, "the CPU backend");
    free(tuned);
    vkhist_destroy(reference);
    vkhist_destroy(cpu);
    return output;
}

void expect_bytes(const uint8_t *got, const uint8_t *expected, size_t size, const char *how)
{
    for (size_t i = 0; i < size; i++) {
        if (got[i] != expected[i])
            fail_with("%s: byte %zu is %d, not %d", how, i, got[i], expected[i]);
    }
}

struct bound record_correction(const struct harness *harness, const vkhist_desc *desc,
                               vkhist_correction correction, vkhist_buffers buffers)
{
    const size_t targets = desc->flags & VKHIST_PER_CHANNEL ? 3 : 1;
    const size_t values = correction.target_size / sizeof *correction.target / targets;
    const size_t stride = info_of(harness->context, desc).stride;
    const size_t size = 4 * ((targets - 1) * stride + values);
    struct harness_buffer target = buffer_with(harness, NULL, size + 4);
    for (size_t i = 0; i < targets * values; i++)
        ((uint32_t *)target.mapped)[1 + i / values * stride + i % values] = (uint32_t)correction.target[i];
    if (desc->operation == VKHIST_MATCH)
        buffers.target = (VkDescriptorBufferInfo){target.handle, 4, size};
    correction.target = NULL;
    struct bound bound = bind_to(harness, harness->context, desc, buffers);
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_correction(bound.binding, harness->cmd, &correction));
    assert_true(harness_run(harness));
    harness_buffer_destroy(harness, &target);
    return bound;
}

void expect_on_every_path(const struct harness *harness, const struct job *job, const uint8_t *expected)
{
    uint8_t *outputs[] = {corrected_on_cpu(job), corrected_by(harness->context, job)};
    expect_bytes(outputs[0], expected, job->size, "the CPU");
    expect_bytes(outputs[1], expected, job->size, "the blocking call");
    free(outputs[0]);
    free(outputs[1]);

    struct harness_buffer input = buffer_with(harness, NULL, job->size + 1);
    struct harness_buffer output = buffer_with(harness, NULL, job->size + 3);
    struct harness_buffer mask = buffer_with(harness, job->mask, job->size);
    memcpy((char *)input.mapped + 1, job->samples, job->size);
    struct bound bound = record_correction(
        harness, &job->desc, job->correction,
        *VKHIST_BUFFERS(.samples = {input.handle, 1, input.size - 1},
                        .output = {output.handle, 3, output.size - 3},
                        .mask = job->mask ? harness_whole(&mask) : (VkDescriptorBufferInfo){0}));
    const uint8_t *bytes = output.mapped;
    expect_bytes(bytes + 3, expected, job->size, "the recording");
    assert_true(bytes[2] == UNTOUCHED && bytes[job->size + 3] == UNTOUCHED);
    unbind(harness, &bound);
    harness_buffer_destroy(harness, &mask);
    harness_buffer_destroy(harness, &output);
    harness_buffer_destroy(harness, &input);
}

struct job job_of(vkhist_desc desc, vkhist_correction correction, const void *samples, size_t size)
{
    return (struct job){desc, correction, samples, NULL, size};
}

uint8_t *dull_noise(uint64_t seed, size_t size)
{
    struct random random = seeded(seed);
    uint8_t *bytes = allocate(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(next_below(&random, 50) ? 20 + next_below(&random, 40) + i / 97 % 120
                                                     : next_below(&random, 256));
    return bytes;
}
