/* The blocking correction: sends the whole input up, runs the recorded correction, and brings the pixels
 * back. */
#pragma once

#include "desc/settings.h"
#include "staging/staging.h"

/* Whether the device can address all of the problem at once, and finish it in time. */
bool vkhist_device_can_correct(const struct device *device, const struct problem *problem,
                               const struct geometry *geometry);

/* How the input lies once it is copied. */
struct geometry vkhist_copied_geometry(const struct problem *problem, const struct geometry *geometry);

/* Takes the large buffers that such a correction will need. */
vkhist_status vkhist_correction_reserve(struct staging *staging, const struct problem *problem,
                                        const struct geometry *geometry);

vkhist_status vkhist_device_correct(struct staging *staging, const struct problem *problem,
                                    const struct geometry *geometry, const struct correction *correction);
