/* Corrections on the CPU, by the blocking call and in a recording. */
#pragma once

#include "support/bound.h"

/* Every byte of an output, before it is written. */
#define UNTOUCHED 0x5a

struct job {
    vkhist_desc desc;
    vkhist_correction correction;
    const void *samples;
    const uint8_t *mask; /* NULL, or as large as the samples */
    size_t size;
};

struct job job_of(vkhist_desc desc, vkhist_correction correction, const void *samples, size_t size);

/* The caller frees them. The second is by the reference, and fails unless the CPU backend agrees. */
uint8_t *corrected_by(vkhist_context *context, const struct job *job);
uint8_t *corrected_on_cpu(const struct job *job);

/* Binds it, records it and waits. The correction's target goes into a buffer. */
struct bound record_correction(const struct harness *harness, const vkhist_desc *desc,
                               vkhist_correction correction, vkhist_buffers buffers);

/* The recorded call gets its input and its output at odd offsets. */
void expect_on_every_path(const struct harness *harness, const struct job *job, const uint8_t *expected);

void expect_bytes(const uint8_t *got, const uint8_t *expected, size_t size, const char *how);

/* Uneven, so that every correction has something to do. The caller frees it. */
uint8_t *dull_noise(uint64_t seed, size_t size);
