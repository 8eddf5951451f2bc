/* The results of a check on one device, and their comparison with the CPU's. */
#pragma once

#include "commands/selftest/checks.h"
#include "common/report.h"

struct outcome {
    vkhist_info info;
    vkhist_arrays arrays; /* with the inputs */
    vkhist_exposure exposure;
    unsigned char *pixels; /* of a correction or a scope */
    size_t pixels_size;
    int tolerance; /* codes by which those may differ */
};

/* False if there is no memory. Free it either way. */
bool outcome_create(struct outcome *outcome, const struct check *check, const vkhist_info *info,
                    vkhist_arrays inputs);
void outcome_free(struct outcome *outcome);

struct verdict outcome_compare(const struct outcome *got, const struct outcome *expected);

/* Fills the outcome through vkhist_record. `desc` is that of the blocking call. */
vkhist_status run_recorded(const struct harness *harness, vkhist_desc desc, VkFormat format,
                           struct outcome *outcome);

PRINTF_LIKE struct verdict wrong(const char *format, ...);
