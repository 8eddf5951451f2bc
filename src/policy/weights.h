/* Sizes the kernels that sum weights. These fill struct strategy_method, which says what each does. */
#pragma once

#include "policy/input.h"

uint32_t vkhist_most_private_weights(const struct policy_input *in);
void vkhist_fit_private_weights(const struct policy_input *in, struct variant *count);

void vkhist_fit_global_weights(const struct policy_input *in, struct variant *count);

uint32_t vkhist_most_sorted_weights(const struct policy_input *in);
void vkhist_fit_sorted_weights(const struct policy_input *in, struct variant *sort);
struct variant vkhist_weights_drain(const struct policy_input *in, const struct variant *sort);
