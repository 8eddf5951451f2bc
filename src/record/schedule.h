/* Works a plan and its buffers out into a list of dispatches. Only their last step, vkhist_place, gives the
 * kernels the geometry. Makes no Vulkan call. */
#pragma once

#include "record/dispatch.h"

/* Returns the number of dispatches. Also writes them, but for their sets, unless `dispatches` is NULL. */
size_t vkhist_schedule(const vkhist_plan *plan, const struct resources *resources,
                       struct dispatch *dispatches);
