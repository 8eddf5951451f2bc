/* Checks the buffers that an app gives a plan. */
#ifndef VKHIST_RECORD_BUFFERS_H
#define VKHIST_RECORD_BUFFERS_H

#include "record/dispatch.h"

vkhist_status vkhist_buffers_check(const vkhist_plan *plan, const struct resources *resources);

#endif
