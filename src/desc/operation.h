/* Checks what a description wants done with its histogram. */
#ifndef VKHIST_DESC_OPERATION_H
#define VKHIST_DESC_OPERATION_H

#include "desc/problem.h"

/* Gives `desc` what its operation implies, before its channels and bins are checked. */
vkhist_status vkhist_operation_complete(vkhist_desc *desc);

/* Once the rest of the problem is set. */
vkhist_status vkhist_operation_check(const vkhist_desc *desc, struct problem *problem);

#endif
