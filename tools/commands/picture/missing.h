/* Keeps a picture's missing pixels missing through a correction, which changes them as any others. */
#pragma once

#include "commands/picture/job.h"

/* Puts back the samples, from `before`, of the pixels that a mask in the file marks. */
void restore_missing(const struct picture *picture, const unsigned char *before);

/* Gives the mark to the pixels that it alone tells as missing, and moves any corrected sample off it. */
void reserve_mark(const struct subject *subject);
