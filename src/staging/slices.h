/* Counts a problem whose results pass the device's buffer range, in slices of its cells or of its bins. */
#pragma once

#include "staging/staging.h"

/* As vkhist_stream_count. */
vkhist_status vkhist_sliced_count(struct staging *staging, const struct problem *problem,
                                  const struct geometry *geometry, const vkhist_arrays *arrays);
