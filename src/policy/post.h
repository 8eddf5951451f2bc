/* The kernels that come after the counting. */
#ifndef VKHIST_POLICY_POST_H
#define VKHIST_POLICY_POST_H

#include "policy/policy.h"

void vkhist_choose_post_steps(const vkhist_facts *facts, const struct tuning *tuning,
                              const struct problem *problem, struct variant *steps);

#endif
