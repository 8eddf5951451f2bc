/* Fits the kernels that sum weights to the device. variants.h says what each call is for. */
#ifndef VKHIST_POLICY_WEIGHTS_H
#define VKHIST_POLICY_WEIGHTS_H

#include "policy/variants.h"

uint32_t vkhist_most_weighted_bins(const vkhist_facts *facts, const struct tuning *tuning,
                                   const struct problem *problem, vkhist_strategy strategy);

/* Sets the kernel and its shared memory. The strategy is private, global or partition. */
void vkhist_fit_weights(struct variant *variant, const vkhist_facts *facts, const struct tuning *tuning,
                        const struct problem *problem, vkhist_strategy strategy);

struct variant vkhist_weights_drain(const vkhist_facts *facts, const struct tuning *tuning,
                                    const struct problem *problem, const struct variant *sort);

#endif
