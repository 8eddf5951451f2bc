/* Reads a picture as it is meant to be seen: upright, with black at 0, and in 8 bits or more. */
#ifndef TOOLS_READ_AS_SEEN_H
#define TOOLS_READ_AS_SEEN_H

#include "read/source.h"

/* The file must hold one image. Reports its own failure. Close the source whether or not it opened. */
bool picture_open(struct source *picture, const char *path, const struct read_as *as);

#endif
