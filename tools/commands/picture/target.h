/* The picture of --to, as the counts that a match takes. */
#pragma once

#include "commands/picture/job.h"

/* Adds the counts of its luma, or of each colour in turn if the job corrects them apart, to `counts`. Each
 * has `codes` bins, from black to white. Reports its own failure. */
bool count_target(const struct picture_job *job, uint32_t histograms, uint32_t codes, uint64_t *counts);
