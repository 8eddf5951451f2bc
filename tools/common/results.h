/* Host memory for the results of a blocking call. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

/* Gives `arrays` zeroed results, as many as `info` has, and leaves its inputs alone. Returns false if there
 * is no memory. Free them either way. */
bool results_allocate(vkhist_arrays *arrays, const vkhist_info *info, vkhist_weights weights);
void results_free(const vkhist_arrays *arrays);
