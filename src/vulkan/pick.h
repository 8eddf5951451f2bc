/* Which device the options ask for. */
#pragma once

#include "vulkan/instance.h"

vkhist_status vkhist_pick_device(const struct candidate *candidates, uint32_t count,
                                 const vkhist_options *options, struct candidate *picked);
