#include "commands/bench/floor.h"

#include "common/report.h"
#include "floor_spirv.h"

#include <math.h>

#define VECTOR_SIZE 16
#define TRIES_PER_GRID 5
#define BUSY_READS 64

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

static bool record(const struct harness *harness, void *data)
{
    const struct read_floor *self = data;
    for (uint64_t offset = 0; offset < self->size; offset += self->piece_size) {
        uint32_t vectors = (uint32_t)(smaller(self->piece_size, self->size - offset) / VECTOR_SIZE);
        if (offset != 0)
            harness_barrier(harness);
        harness_dispatch(harness, &self->kernel, (uint32_t)(offset / self->piece_size), vectors, self->groups,
                         1);
    }
    return true;
}

struct workload floor_workload(struct read_floor *self)
{
    return (struct workload){.name = "floor", .data = self, .record = record};
}

bool floor_prepare(struct read_floor *self, uint64_t size)
{
    const struct workload reading = floor_workload(self);
    const struct warm_up warm_up = {WARM_UP_SECONDS, BUSY_READS};
    if (self->size == size)
        return keep_busy(self->harness, &reading, warm_up);
    self->size = size;
    const vkhist_facts *facts = &self->harness->facts;
    const uint64_t rounds = smaller(size, self->piece_size) / VECTOR_SIZE / self->workgroup_size + 1;
    uint32_t groups = facts->compute_units ? facts->compute_units : 16;
    while ((uint64_t)groups * MAX_VECTORS_PER_INVOCATION < rounds)
        groups *= 2;

    double best_time = INFINITY;
    uint32_t best = (uint32_t)smaller(groups, rounds);
    self->groups = best;
    if (!keep_busy(self->harness, &reading, warm_up))
        return false;
    for (; groups <= smaller(rounds, facts->max_workgroups); groups *= 2) {
        self->groups = groups;
        double total = 0;
        for (int i = 0; i < TRIES_PER_GRID; i++) {
            double time = 0;
            if (!time_once(self->harness, &reading, &time))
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
