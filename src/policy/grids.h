/* How many workgroups a dispatch gets. */
#pragma once

#include "policy/policy.h"

/* For each of `rows` rows of workgroups, with so many items for each row: fours of pixels, or words. */
uint32_t vkhist_grid_groups(const struct choice *choice, enum step step, uint64_t items, uint64_t rows);

/* For a kernel that does much for each item. */
uint32_t vkhist_grid_for_each(const struct choice *choice, enum step step, uint64_t items);

/* The workgroups that share the cumulative counts of each of so many histograms. */
uint32_t vkhist_grid_parts(const struct choice *choice, uint32_t bins, uint64_t histograms);
