/* The blocking call: streams chunks through the recorded histogram, and reads the counts back. */
#pragma once

#include "staging/staging.h"

/* Takes the large buffers that such a count will need. */
vkhist_status vkhist_stream_reserve(struct staging *staging, const struct problem *problem,
                                    const struct geometry *geometry);

/* `arrays` has been checked against the problem, whose ranges are not automatic. */
vkhist_status vkhist_stream_count(struct staging *staging, const struct problem *problem,
                                  const struct geometry *geometry, const vkhist_arrays *arrays);
