/* Chooses how a kernel reads the input, and gives its variant the constants for that. */
#pragma once

#include "policy/input.h"

/* What the variants of all the strategies share. It has no kernel, shared memory or rounds yet. */
struct variant vkhist_counting_variant(const struct policy_input *in);

/* The kernel that finds the extremes and the moments: in the input, or in the counts of its codes. */
struct variant vkhist_reduce_variant(const struct policy_input *in, bool from_codes);

/* Gives the variant what it needs to read the problem's pixels. */
void vkhist_fit_colours(const struct policy_input *in, struct variant *variant);
