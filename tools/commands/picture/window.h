/* The range of samples that a correction takes from black to white, where that is not all the codes.
 * Whatever returns a bool reports its own failure. */
#pragma once

#include "commands/picture/job.h"

#define WINDOW_CODES 65536

/* From the least finite colour that counts to the greatest; 0 to 0 if there is none. */
bool find_extremes(vkhist_context *context, const struct subject *subject, vkhist_range *extremes);

/* Gives the description of the job's picture its range, if it needs one, and a type that can have that.
 * `kept` has the percentiles that matter. */
bool open_window(struct picture_job *job, vkhist_range kept);

/* After a correction of the subject's floats: takes the region from 0 to 1 onto all of the picture's own
 * type. */
void store_floats(const struct subject *subject);
