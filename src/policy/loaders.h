/* Chooses how a kernel reads the input, and gives its variant the constants for that. */
#pragma once

#include "policy/input.h"

/* Clearing and flushing shared memory would then take a large workgroup longer than counting does. */
bool vkhist_has_small_cells(const struct policy_input *in);

/* Whether the counting kernel loads vectors. */
bool vkhist_counts_vectors(const struct problem *problem);

/* What the variants of all the strategies share. It has no kernel and no shared memory yet. */
struct variant vkhist_counting_variant(const struct policy_input *in);

/* The kernel that finds the extremes and the moments. */
struct variant vkhist_reduce_variant(const struct policy_input *in);

/* Gives the variant what it needs to read the problem's pixels whole. */
void vkhist_fit_colours(const struct problem *problem, struct variant *variant);
