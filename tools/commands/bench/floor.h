/* The read floor: the time of a shader that only reads the input. */
#pragma once

#include "harness/kernel.h"
#include "harness/timing.h"

struct read_floor {
    const struct harness *harness;
    struct harness_buffer sink;
    struct harness_kernel kernel;
    uint64_t piece_size;
    uint32_t workgroup_size;
    uint64_t size;
    uint32_t groups;
};

/* Each reports its own failure. Destroy the floor whether or not it was created. */
bool floor_create(struct read_floor *self, const struct harness *harness,
                  const struct harness_buffer *samples);
void floor_destroy(struct read_floor *self);

/* Sets the bytes to read, wakes the GPU, and finds the number of workgroups that reads them fastest. */
bool floor_prepare(struct read_floor *self, uint64_t size);

struct workload floor_workload(struct read_floor *self);
