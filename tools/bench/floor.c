#include "bench/floor.h"

#include "floor_spirv.h"
#include "report.h"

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

bool floor_create(struct read_floor *self, const struct rig *rig, const struct rig_buffer *samples)
{
    const uint32_t workgroup_size = (uint32_t)smaller(rig->facts.max_workgroup_size, 1024);
    *self = (struct read_floor){
        .rig = rig,
        .kernel = {.code = floor_spirv,
                   .code_size = sizeof floor_spirv,
                   .input_type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                   .constants = {workgroup_size}},
        .piece_size = rig->facts.max_buffer_range >> 20 << 20,
        .workgroup_size = workgroup_size,
    };
    bool created =
        rig_buffer_create(rig, &self->sink, sizeof(uint32_t), false) && rig_kernel_create(rig, &self->kernel);
    for (uint64_t offset = 0; created && offset < samples->size; offset += self->piece_size) {
        const VkDescriptorBufferInfo piece = {samples->handle, offset,
                                              smaller(self->piece_size, samples->size - offset)};
        created = rig_kernel_bind(rig, &self->kernel, VK_NULL_HANDLE, piece, &self->sink);
    }
    return created;
}

void floor_destroy(struct read_floor *self)
{
    if (!self->rig)
        return;
    rig_kernel_destroy(self->rig, &self->kernel);
    rig_buffer_destroy(self->rig, &self->sink);
}

static void record(const struct read_floor *self)
{
    for (uint64_t offset = 0; offset < self->size; offset += self->piece_size) {
        uint32_t vectors = (uint32_t)(smaller(self->piece_size, self->size - offset) / VECTOR_SIZE);
        if (offset != 0)
            rig_barrier(self->rig);
        rig_dispatch(self->rig, &self->kernel, (uint32_t)(offset / self->piece_size), vectors, self->groups,
                     1);
    }
}

/* A GPU drops its clocks while the host makes the next input, and needs steady work to raise them again. */
static bool warm_up(const struct read_floor *self)
{
    double end = seconds_now() + (self->rig->facts.kind == VKHIST_DEVICE_SOFTWARE ? 0 : WARM_UP_SECONDS);
    while (seconds_now() < end) {
        if (!rig_begin(self->rig))
            return false;
        for (int i = 0; i < BUSY_READS; i++) {
            record(self);
            rig_barrier(self->rig);
        }
        if (!rig_run(self->rig))
            return false;
    }
    return true;
}

bool floor_time(const struct read_floor *self, double *microseconds)
{
    if (!rig_begin(self->rig))
        return false;
    record(self);
    rig_timer_start(self->rig);
    record(self);
    rig_timer_stop(self->rig);
    return rig_run(self->rig) && rig_timer_read(self->rig, microseconds);
}

bool floor_prepare(struct read_floor *self, uint64_t size)
{
    if (self->size == size)
        return warm_up(self);
    self->size = size;
    const vkhist_facts *facts = &self->rig->facts;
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
