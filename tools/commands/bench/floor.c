#include "commands/bench/floor.h"

#include "common/report.h"
#include "floor_spirv.h"

#include <math.h>

#define VECTOR_SIZE 16
#define TRIES_PER_GRID 5
#define BUSY_READS 64
#define WARM_UP_SECONDS 0.3

/* Bounds each invocation's loop: lavapipe silently ends long ones. */
#define MAX_VECTORS_PER_INVOCATION 4096

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

bool floor_create(struct read_floor *self, const struct harness *harness,
                  const struct harness_buffer *samples)
{
    const uint32_t workgroup_size = (uint32_t)smaller(harness->facts.max_workgroup_size, 1024);
    *self = (struct read_floor){
        .harness = harness,
        .kernel = {.code = floor_spirv,
                   .code_size = sizeof floor_spirv,
                   .input_type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                   .constants = {workgroup_size}},
        .piece_size = harness->facts.max_buffer_range >> 20 << 20,
        .workgroup_size = workgroup_size,
    };
    bool created = harness_buffer_create(harness, &self->sink, sizeof(uint32_t), false) &&
                   harness_kernel_create(harness, &self->kernel);
    for (uint64_t offset = 0; created && offset < samples->size; offset += self->piece_size) {
        const VkDescriptorBufferInfo piece = {samples->handle, offset,
                                              smaller(self->piece_size, samples->size - offset)};
        created = harness_kernel_bind(harness, &self->kernel, VK_NULL_HANDLE, piece, &self->sink);
    }
    return created;
}

void floor_destroy(struct read_floor *self)
{
    if (!self->harness)
        return;
    harness_kernel_destroy(self->harness, &self->kernel);
    harness_buffer_destroy(self->harness, &self->sink);
}

static void record(const struct read_floor *self)
{
    for (uint64_t offset = 0; offset < self->size; offset += self->piece_size) {
        uint32_t vectors = (uint32_t)(smaller(self->piece_size, self->size - offset) / VECTOR_SIZE);
        if (offset != 0)
            harness_barrier(self->harness);
        harness_dispatch(self->harness, &self->kernel, (uint32_t)(offset / self->piece_size), vectors,
                         self->groups, 1);
    }
}

/* A GPU drops its clocks while the host makes the next input, and needs steady work to raise them again. */
static bool warm_up(const struct read_floor *self)
{
    double end = seconds_now() + (self->harness->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : WARM_UP_SECONDS);
    while (seconds_now() < end) {
        if (!harness_begin(self->harness))
            return false;
        for (int i = 0; i < BUSY_READS; i++) {
            record(self);
            harness_barrier(self->harness);
        }
        if (!harness_run(self->harness))
            return false;
    }
    return true;
}

bool floor_time(const struct read_floor *self, double *microseconds)
{
    if (!harness_begin(self->harness))
        return false;
    record(self);
    harness_timer_start(self->harness);
    record(self);
    harness_timer_stop(self->harness);
    return harness_run(self->harness) && harness_timer_read(self->harness, microseconds);
}

bool floor_prepare(struct read_floor *self, uint64_t size)
{
    if (self->size == size)
        return warm_up(self);
    self->size = size;
    const vkhist_facts *facts = &self->harness->facts;
    const uint64_t rounds = smaller(size, self->piece_size) / VECTOR_SIZE / self->workgroup_size + 1;
    uint32_t groups = facts->compute_units ? facts->compute_units : 16;
    while ((uint64_t)groups * MAX_VECTORS_PER_INVOCATION < rounds)
        groups *= 2;

    double best_time = INFINITY;
    uint32_t best = (uint32_t)smaller(groups, rounds);
    self->groups = best;
    if (!warm_up(self))
        return false;
    for (; groups <= smaller(rounds, facts->max_workgroups); groups *= 2) {
        self->groups = groups;
        double total = 0;
        for (int i = 0; i < TRIES_PER_GRID; i++) {
            double time = 0;
            if (!floor_time(self, &time))
                return false;
            total += time;
        }
        if (total < best_time) {
            best_time = total;
            best = groups;
        }
    }
    self->groups = best;
    return true;
}
