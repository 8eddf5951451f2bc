/* What the library's tests share. */
#pragma once

#include "support/part.h"
#include "support/results.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define EACH_STRATEGY(strategy)                                                                              \
    for (vkhist_strategy strategy = VKHIST_STRATEGY_AUTO; (strategy) != VKHIST_STRATEGY_CPU;                 \
         (strategy) = next_strategy(strategy))

#define EACH_SEED(seed, first, end)                                                                          \
    for (uint64_t seed = (first); (seed) < (end); (seed)++)                                                  \
        if (in_part(seed))

/* Like fail_msg, but the compiler and the linter know that it does not return. */
_Noreturn __attribute__((format(printf, 1, 2))) void fail_with(const char *format, ...);

/* Names what is being tried, for the message of any failure that follows. */
__attribute__((format(printf, 1, 2))) void trying(const char *format, ...);

void expect_ok(vkhist_status status);
void expect_error(vkhist_status status, vkhist_code code, const char *words);

/* Zeroed. Fails the test in place of returning NULL. */
void *allocate(size_t size);

/* A Vulkan context, or the test fails. `options` may be NULL. */
vkhist_context *open_gpu(const vkhist_options *options);
vkhist_context *open_cpu(void);
vkhist_context *open_reference(void);
vkhist_context *open_with(const vkhist_options *options);

/* Group fixtures that put a Vulkan context in the state. */
int gpu_setup(void **state);
int gpu_teardown(void **state);

vkhist_info info_of(const vkhist_context *context, const vkhist_desc *desc);
vkhist_facts facts_of(const vkhist_context *context);

/* False if `desc` forces a strategy that cannot count it on this device. */
bool can_count(const vkhist_context *context, const vkhist_desc *desc);

struct counted {
    uint32_t channels, bins;
    uint64_t *counts;
    vkhist_outside outside[VKHIST_MAX_CHANNELS];
};

/* The caller frees the counts. Results must have four histograms at most, and are freed. */
struct counted counted_from(struct results results);
struct counted count_with(vkhist_context *context, const vkhist_desc *desc, const void *samples);

/* Frees the counts of `got`. */
void expect_counted(struct counted got, const struct counted *expected);

/* Compares with the CPU reference. Frees the counts of `got`. */
void expect_reference(struct counted got, const vkhist_desc *desc, const void *samples);

/* The same under every strategy that can count `desc`. */
void expect_all_strategies(vkhist_context *context, vkhist_desc desc, const void *samples);
