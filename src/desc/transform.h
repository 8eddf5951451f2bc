/* Checks a vkhist_transform, and folds its gains and offsets into its matrix. */
#pragma once

#include "desc/problem.h"

/* Gives `desc` what a transform implies, once it has its type. */
vkhist_status vkhist_transform_complete(vkhist_desc *desc);

/* Sets problem->transform. `name` is what the caller calls the struct. */
vkhist_status vkhist_transform_check(const vkhist_transform *transform, const char *name,
                                     struct problem *problem);
