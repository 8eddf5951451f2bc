/* The first pass of an automatic range: statistics without the moments, and so by vectors. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

/* Each adds a block's count and extremes to `stats`, whose mean and variance then mean nothing. It returns
 * false, and adds nothing, unless the values are all finite and fill whole vectors. */
bool vkhist_add_float_extremes(vkhist_stats *stats, const unsigned char *floats, size_t count);
bool vkhist_add_double_extremes(vkhist_stats *stats, const unsigned char *doubles, size_t count);
