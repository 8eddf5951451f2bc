/* 16-bit samples that hold fewer bits, as a camera's do. */
#pragma once

#include "read/source.h"

/* Gives a source that was just opened the depth of --bits. Reports its own failure. */
bool state_depth(struct source *source);

/* For a whole picture that is read with `finds_bits`, and whose samples are not packed: sets its depth to the
 * declared one if its colours fit, and else to 16. With none declared, it is the least of 10, 12, 14 and 16
 * that they fit in. Bytes times 257 have 16, however dark they are. */
void find_depth(struct source *picture);

/* Scales a whole picture's samples from its depth to 16 bits. */
void widen_depth(struct source *picture);
