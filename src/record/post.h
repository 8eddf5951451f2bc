/* Schedules the post-processing: the steps that work on finished histograms. */
#pragma once

#include "record/dispatch.h"

void vkhist_schedule_post(struct schedule *schedule);
