/* The operations: what a description wants done with its histogram. */
#pragma once

#include "desc/problem.h"

/* Finds the operation's row, and gives `desc` what that implies, before its channels and bins are checked. */
vkhist_status vkhist_operation_complete(vkhist_desc *desc, const struct operation **operation,
                                        struct window *window);

/* Once the rest of the problem is set. */
vkhist_status vkhist_operation_check(const vkhist_desc *desc, struct problem *problem);

/* The same problem, for a blocking call that only counts it, and does the rest itself. */
struct problem vkhist_only_counting(const struct problem *problem);
