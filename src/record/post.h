/* Schedules the post-processing: the steps that work on finished histograms. */
#ifndef VKHIST_RECORD_POST_H
#define VKHIST_RECORD_POST_H

#include "record/dispatch.h"

void vkhist_schedule_post(struct schedule *schedule);

#endif
