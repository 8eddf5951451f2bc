#include "support/recorded.h"

#include <stdlib.h>
#include <string.h>

#define GUARD_BYTE 0x5a
#define GUARD_SIZE 64

int harness_setup(void **state)
{
    *state = allocate(sizeof(struct harness));
    return harness_open(*state, open_gpu(NULL), NULL) ? 0 : -1;
}

int harness_teardown(void **state)
{
    if (*state)
        harness_close(*state);
    free(*state);
    return 0;
}

static struct harness_buffer guarded_buffer(const struct harness *harness, uint64_t size)
{
    struct harness_buffer buffer;
    assert_true(harness_buffer_create(harness, &buffer, size ? (size + 3) / 4 * 4 : 4, true));
    memset(buffer.mapped, GUARD_BYTE, (size_t)buffer.size);
    return buffer;
}

static void expect_guards(const struct harness_buffer *buffer, uint64_t offset, uint64_t size,
                          const char *name)
{
    const unsigned char *bytes = buffer->mapped;
    for (uint64_t at = 0; at < buffer->size; at++) {
        if ((at < offset || at >= offset + size) && bytes[at] != GUARD_BYTE)
            fail_with("byte %zu, outside the %s, was written", (size_t)at, name);
    }
}

static VkDescriptorBufferInfo upload(const struct harness *harness, struct harness_buffer *buffer,
                                     const void *input, uint64_t offset, uint64_t size)
{
    *buffer = guarded_buffer(harness, offset + size);
    if (!input)
        return (VkDescriptorBufferInfo){0};
    memcpy((char *)buffer->mapped + offset, input, (size_t)size);
    return (VkDescriptorBufferInfo){buffer->handle, offset, buffer->size - offset};
}

static uint64_t count_at(const char *counts, bool wide, size_t index)
{
    uint64_t count = ((const uint32_t *)counts)[index];
    if (wide)
        memcpy(&count, counts + index * sizeof count, sizeof count);
    return count;
}

void read_recorded(const char *from, const vkhist_desc *desc, struct results *to)
{
    const vkhist_info *info = &to->info;
    const vkhist_arrays *arrays = &to->arrays;
    const bool wide = desc->flags & VKHIST_COUNTS_64;
    for (size_t h = 0; h < info->histograms; h++) {
        const size_t first = h * info->stride;
        for (size_t bin = 0; bin < info->bins; bin++)
            arrays->counts[h * info->bins + bin] = count_at(from, wide, first + bin);
        arrays->outside[h] = (vkhist_outside){count_at(from, wide, first + info->below),
                                              count_at(from, wide, first + info->above),
                                              count_at(from, wide, first + info->nan)};
        if (!desc->weights)
            continue;
        const char *sums = from + info->sums_offset + h * (info->bins + 3) * sizeof(vkhist_sums);
        memcpy(&arrays->sums[h * info->bins], sums, info->bins * sizeof(vkhist_sums));
        memcpy(&arrays->outside_sums[h], sums + info->below * sizeof(vkhist_sums),
               sizeof(vkhist_outside_sums));
    }
    memcpy(arrays->stats, from + info->stats_offset, arrays->stats_size);
    for (size_t i = 0; i < info->channels; i++) {
        arrays->ranges[i] = (vkhist_range){info->axes[i].lo, info->axes[i].hi};
        if (info->axes[i].flags & VKHIST_AUTO_RANGE)
            memcpy(&arrays->ranges[i], from + info->ranges_offset + i * sizeof(vkhist_range),
                   sizeof(vkhist_range));
    }
}

struct results results_recorded(const struct harness *harness, vkhist_context *context,
                                const vkhist_desc *desc, struct inputs inputs, struct placement placement)
{
    struct results got = new_results(context, desc, inputs);
    const vkhist_info info = got.info;
    struct harness_buffer uploads[3];
    struct harness_buffer counts =
        guarded_buffer(harness, placement.counts_offset + info.device_counts_size + GUARD_SIZE);
    struct harness_buffer scratch = {0};
    if (placement.scratch_offset)
        scratch = guarded_buffer(harness, placement.scratch_offset + info.scratch_size + GUARD_SIZE);
    const uint64_t offset = placement.samples_offset;
    const vkhist_buffers *buffers =
        VKHIST_BUFFERS(.samples = upload(harness, &uploads[0], inputs.samples, offset, info.samples_size),
                       .mask = upload(harness, &uploads[1], inputs.mask, 3 * offset, info.mask_size),
                       .weights = upload(harness, &uploads[2], inputs.weights, 5 * offset, info.weights_size),
                       .counts = {counts.handle, placement.counts_offset, info.device_counts_size},
                       .scratch = {scratch.handle, placement.scratch_offset, info.scratch_size});

    vkhist_binding *binding = NULL;
    expect_ok(plan_and_bind(context, desc, buffers, &binding));

    assert_true(harness_begin(harness));
    for (uint32_t i = 0; i <= placement.accumulations; i++) {
        harness_barrier(harness);
        expect_ok(vkhist_record(binding, harness->cmd, i == 0 ? 0 : VKHIST_ACCUMULATE));
    }
    assert_true(harness_run(harness));

    expect_guards(&counts, placement.counts_offset, info.device_counts_size, "counts");
    expect_guards(&scratch, placement.scratch_offset, info.scratch_size, "scratch");
    read_recorded((const char *)counts.mapped + placement.counts_offset, desc, &got);
    vkhist_binding_destroy(binding);
    harness_buffer_destroy(harness, &scratch);
    harness_buffer_destroy(harness, &counts);
    for (size_t i = 0; i < COUNT_OF(uploads); i++)
        harness_buffer_destroy(harness, &uploads[i]);
    return got;
}

struct counted count_recorded(const struct harness *harness, vkhist_context *context, const vkhist_desc *desc,
                              const void *samples, struct placement placement)
{
    return counted_from(
        results_recorded(harness, context, desc, (struct inputs){.samples = samples}, placement));
}

void on_every_path(const struct harness *harness, vkhist_desc desc, struct inputs inputs,
                   struct placement placement, results_check *check, const void *expected)
{
    trying("the CPU");
    check(cpu_results(&desc, inputs), expected);
    EACH_STRATEGY (strategy) {
        desc.strategy = strategy;
        trying("%s at offset %zu", vkhist_strategy_name(strategy), (size_t)placement.samples_offset);
        if (!can_count(harness->context, &desc))
            continue;
        check(results_of(harness->context, &desc, inputs), expected);
        check(results_recorded(harness, harness->context, &desc, inputs, placement), expected);
    }
}

void check_counted(struct results got, const void *expected)
{
    expect_counted(counted_from(got), expected);
}

void expect_everywhere(const struct harness *harness, vkhist_desc desc, const void *samples, uint64_t offset,
                       const struct counted *expected)
{
    on_every_path(harness, desc, (struct inputs){.samples = samples},
                  (struct placement){.samples_offset = offset}, check_counted, expected);
}
