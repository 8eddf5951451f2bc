/* Checks the buffers that an app gives a plan. */
#pragma once

#include "record/dispatch.h"

vkhist_status vkhist_buffers_check(const vkhist_plan *plan, const struct resources *resources);
