/* What the CPU gets for a row of the benchmark, and whether a timed result agrees. */
#ifndef TOOLS_COMMANDS_BENCH_EXPECTED_H
#define TOOLS_COMMANDS_BENCH_EXPECTED_H

#include "commands/bench/works.h"

/* Also writes the row's input. Uses every core, and reports its own failure. Call results_free either way.
 */
bool expected_make(const struct row *row, unsigned char *input, vkhist_arrays *expected);

/* `results` is what vkhist_record wrote. */
bool is_expected(const vkhist_arrays *expected, const vkhist_info *info, const void *results);

/* A peer bins floats with rounding, so there it may misplace a small part of the total. */
bool peer_is_expected(const vkhist_arrays *expected, const struct row *row, const uint32_t *counts);

#endif
