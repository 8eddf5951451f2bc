#include "support/recorded.h"

#include <stdlib.h>
#include <string.h>

#define GUARD_BYTE 0x5a
#define GUARD_SIZE 64

int rig_setup(void **state)
{
    vkhist_context *context = open_gpu(NULL);
    vkhist_facts facts = facts_of(context);
    vkhist_destroy(context);
    *state = allocate(sizeof(struct rig));
    return rig_open(*state, &facts) ? 0 : -1;
}

int rig_teardown(void **state)
{
    if (*state)
        rig_close(*state);
    free(*state);
    return 0;
}

static struct rig_buffer guarded_buffer(const struct rig *rig, uint64_t size)
{
    struct rig_buffer buffer;
    assert_true(rig_buffer_create(rig, &buffer, size ? (size + 3) / 4 * 4 : 4, true));
    memset(buffer.mapped, GUARD_BYTE, (size_t)buffer.size);
    return buffer;
}

static void expect_guards(const struct rig_buffer *buffer, uint64_t offset, uint64_t size, const char *name)
{
    const unsigned char *bytes = buffer->mapped;
    for (uint64_t at = 0; at < buffer->size; at++) {
        if ((at < offset || at >= offset + size) && bytes[at] != GUARD_BYTE)
            fail_with("byte %zu, outside the %s, was written", (size_t)at, name);
    }
}

static struct counted read_counts(const struct rig_buffer *buffer, uint64_t offset, const vkhist_info *info)
{
    expect_guards(buffer, offset, info->device_counts_size, "counts");
    struct counted got = {
        info->channels, info->bins, allocate(sizeof(uint64_t) * info->channels * info->bins), {{0}}};
    for (size_t channel = 0; channel < info->channels; channel++) {
        const uint32_t *counters = (const uint32_t *)buffer->mapped + offset / 4 + channel * info->stride;
        for (size_t bin = 0; bin < info->bins; bin++)
            got.counts[channel * info->bins + bin] = counters[bin];
        got.outside[channel] =
            (vkhist_outside){counters[info->below], counters[info->above], counters[info->nan]};
    }
    return got;
}

struct counted count_recorded(const struct rig *rig, vkhist_context *context, const vkhist_desc *desc,
                              const void *samples, struct placement placement)
{
    const vkhist_info info = info_of(context, desc);
    struct rig_buffer input = guarded_buffer(rig, placement.samples_offset + info.samples_size);
    struct rig_buffer counts =
        guarded_buffer(rig, placement.counts_offset + info.device_counts_size + GUARD_SIZE);
    struct rig_buffer scratch = {0};
    if (placement.scratch_offset)
        scratch = guarded_buffer(rig, placement.scratch_offset + info.scratch_size + GUARD_SIZE);
    if (samples)
        memcpy((char *)input.mapped + placement.samples_offset, samples, (size_t)info.samples_size);

    vkhist_plan *plan = NULL;
    vkhist_binding *binding = NULL;
    expect_ok(vkhist_plan_create(context, desc, &plan));
    expect_ok(vkhist_binding_create(
        plan,
        VKHIST_BUFFERS(.samples = {input.handle, placement.samples_offset,
                                   input.size - placement.samples_offset},
                       .counts = {counts.handle, placement.counts_offset, info.device_counts_size},
                       .scratch = {scratch.handle, placement.scratch_offset, info.scratch_size}),
        &binding));
    vkhist_plan_destroy(plan);

    assert_true(rig_begin(rig));
    for (uint32_t i = 0; i <= placement.accumulations; i++) {
        rig_barrier(rig);
        expect_ok(vkhist_record(binding, rig->cmd, i == 0 ? 0 : VKHIST_ACCUMULATE));
    }
    assert_true(rig_run(rig));

    struct counted got = read_counts(&counts, placement.counts_offset, &info);
    expect_guards(&scratch, placement.scratch_offset, info.scratch_size, "scratch");
    vkhist_binding_destroy(binding);
    rig_buffer_destroy(rig, &scratch);
    rig_buffer_destroy(rig, &input);
    rig_buffer_destroy(rig, &counts);
    return got;
}
