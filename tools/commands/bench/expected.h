/* What the CPU gets for a row of the benchmark, and whether a timed result agrees. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

struct row;

/* Generates the input, and counts it on all cores. Reports a failure. Call results_free either way. */
bool expected_make(const struct row *row, unsigned char *input, vkhist_arrays *expected);

/* `results` is what vkhist_record wrote. */
bool is_expected(const vkhist_arrays *expected, const vkhist_info *info, const void *results);

/* A peer bins floats with rounding, so there it may misplace a small part of the total. */
bool peer_is_expected(const vkhist_arrays *expected, const struct row *row, const uint32_t *counts);
