#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char attempt[512];

void trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(attempt, sizeof attempt, format, arguments);
    va_end(arguments);
}

void fail_with(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n  while trying: %s\n", attempt);
    fail();
    abort();
}

void expect_ok(vkhist_status status)
{
    if (status.code != VKHIST_OK || status.message[0])
        fail_with("status %d: %s", status.code, status.message);
}

void expect_error(vkhist_status status, vkhist_code code, const char *words)
{
    if (status.code != code || !strstr(status.message, words))
        fail_with("expected status %d with \"%s\", got %d: %s", code, words, status.code, status.message);
}

void *allocate(size_t size)
{
    void *memory = calloc(size ? size : 1, 1);
    if (!memory)
        fail_with("out of memory for %zu bytes", size);
    return memory;
}

vkhist_context *open_gpu(const vkhist_options *options)
{
    vkhist_options own = options ? *options : *VKHIST_OPTIONS(.index = 0);
    own.pick = VKHIST_PICK_VULKAN;
    return open_with(&own);
}

vkhist_context *open_with(const vkhist_options *options)
{
    vkhist_context *context = NULL;
    expect_ok(vkhist_create(options, &context));
    return context;
}

vkhist_context *open_cpu(void)
{
    return open_with(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU, .max_threads = 3));
}

vkhist_context *open_reference(void)
{
    return open_with(VKHIST_OPTIONS(.pick = VKHIST_PICK_REFERENCE));
}

int gpu_setup(void **state)
{
    *state = open_gpu(NULL);
    print_message("on %s\n", facts_of(*state).name);
    return 0;
}

int gpu_teardown(void **state)
{
    vkhist_destroy(*state);
    return 0;
}

vkhist_info info_of(const vkhist_context *context, const vkhist_desc *desc)
{
    vkhist_info info = {0};
    expect_ok(vkhist_get_info(context, desc, &info));
    return info;
}

vkhist_facts facts_of(const vkhist_context *context)
{
    vkhist_facts facts = {0};
    expect_ok(vkhist_get_facts(context, &facts));
    return facts;
}

bool can_count(const vkhist_context *context, const vkhist_desc *desc)
{
    const bool by_subgroup = desc->strategy == VKHIST_STRATEGY_SUBGROUP;
    if (desc->weights &&
        (desc->strategy == VKHIST_STRATEGY_CACHE || desc->strategy == VKHIST_STRATEGY_PACKED || by_subgroup))
        return false;
    if (by_subgroup && facts_of(context).subgroup_operations == 0)
        return false;
    if (desc->format &&
        (desc->strategy == VKHIST_STRATEGY_CACHE || desc->strategy == VKHIST_STRATEGY_PARTITION))
        return false;
    if (desc->strategy == VKHIST_STRATEGY_PARTITION &&
        (desc->images > 1 || desc->tile_columns > 1 || desc->tile_rows > 1 || desc->mosaic ||
         desc->layout == VKHIST_PLANAR))
        return false;
    if (desc->strategy == VKHIST_STRATEGY_PARTITION) {
        /* At Vulkan's least it holds 2^18 counters or 2^14 sums, and its queues fit in 2^27 bytes. */
        const uint32_t always = desc->weights ? 1 << 14 : 1 << 18;
        vkhist_info info = {0};
        return (desc->channels * desc->bins <= always && facts_of(context).max_buffer_range >= 1 << 27) ||
               vkhist_get_info(context, desc, &info).code != VKHIST_UNSUPPORTED;
    }
    if (!by_subgroup && (desc->strategy != VKHIST_STRATEGY_PRIVATE ||
                         (desc->type == VKHIST_U8 && !desc->mosaic && desc->layout != VKHIST_RGB10_A2)))
        return true;
    vkhist_desc any = *desc;
    any.strategy = VKHIST_STRATEGY_AUTO;
    vkhist_info info = info_of(context, &any);
    return sizeof(uint32_t) * info.channels * (info.nan + 1) <= facts_of(context).shared_size;
}

struct counted counted_from(struct results results)
{
    struct counted counted = {
        (uint32_t)results.info.histograms, results.info.bins, results.arrays.counts, {{0}}};
    assert_in_range(counted.channels, 1, COUNT_OF(counted.outside));
    memcpy(counted.outside, results.arrays.outside, results.arrays.outside_size);
    results.arrays.counts = NULL;
    free_results(&results);
    return counted;
}

struct counted count_with(vkhist_context *context, const vkhist_desc *desc, const void *samples)
{
    return counted_from(results_of(context, desc, (struct inputs){.samples = samples}));
}

static void compare(const struct counted *got, const struct counted *expected, const char *how)
{
    assert_int_equal(got->channels, expected->channels);
    assert_int_equal(got->bins, expected->bins);
    for (size_t i = 0; i < (size_t)got->channels * got->bins; i++) {
        if (got->counts[i] != expected->counts[i])
            fail_with("%s: channel %zu, bin %zu is %" PRIu64 ", not %" PRIu64, how, i / got->bins,
                      i % got->bins, got->counts[i], expected->counts[i]);
    }
    for (uint32_t channel = 0; channel < got->channels; channel++)
        expect_outside(got->outside[channel], expected->outside[channel], channel, how);
}

void expect_counted(struct counted got, const struct counted *expected)
{
    compare(&got, expected, "counts");
    free(got.counts);
}

static struct counted reference(const vkhist_desc *desc, const void *samples)
{
    return counted_from(cpu_results(desc, (struct inputs){.samples = samples}));
}

void expect_reference(struct counted got, const vkhist_desc *desc, const void *samples)
{
    struct counted expected = reference(desc, samples);
    expect_counted(got, &expected);
    free(expected.counts);
}

void expect_all_strategies(vkhist_context *context, vkhist_desc desc, const void *samples)
{
    struct counted expected = reference(&desc, samples);
    EACH_STRATEGY (strategy) {
        desc.strategy = strategy;
        if (!can_count(context, &desc))
            continue;
        if (strategy != VKHIST_STRATEGY_AUTO)
            assert_int_equal(info_of(context, &desc).strategy, strategy);
        struct counted got = count_with(context, &desc, samples);
        compare(&got, &expected, vkhist_strategy_name(strategy));
        free(got.counts);
    }
    free(expected.counts);
}
