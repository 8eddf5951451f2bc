/* Schedules the post-processing: the steps that work on finished histograms. */
#pragma once

#include "record/dispatch.h"

void vkhist_schedule_post(struct schedule *schedule);

/* Only the step that applies a correction's LUTs. */
void vkhist_schedule_application(struct schedule *schedule);
