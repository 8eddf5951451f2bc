/* Which device the options ask for. */
#ifndef VKHIST_DEVICE_PICK_H
#define VKHIST_DEVICE_PICK_H

#include "device/instance.h"

vkhist_status vkhist_pick_device(const struct candidate *candidates, uint32_t count,
                                 const vkhist_options *options, struct candidate *picked);

#endif
