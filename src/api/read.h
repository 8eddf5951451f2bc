/* The checks that the public calls share. */
#ifndef VKHIST_API_READ_H
#define VKHIST_API_READ_H

#include "api/sized.h"
#include "axis/problem.h"

vkhist_status vkhist_read_problem(const vkhist_desc *desc, struct problem *problem);

/* A mask or weights that the description does not ask for would be ignored, and the counts wrong. */
vkhist_status vkhist_check_wanted(const struct problem *problem, const char *name, bool has_mask,
                                  bool has_weights);

#endif
