/* Checks the buffers that an app gives a plan. */
#pragma once

#include "record/sets.h"

vkhist_status vkhist_buffers_check(const vkhist_plan *plan, const struct resources *resources);

/* With `are_read`, none that the problem needs may be missing. `owner` is the name of their struct. */
vkhist_status vkhist_views_check(const struct problem *problem, const struct views *views, bool are_read,
                                 const char *owner);
