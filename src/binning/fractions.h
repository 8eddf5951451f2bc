/* The part of the table from which the device works out quantiles. */
#pragma once

#include "desc/problem.h"

size_t vkhist_fraction_entries(const struct problem *problem);
vkhist_status vkhist_fractions_write(const struct problem *problem, uint32_t *entries);
