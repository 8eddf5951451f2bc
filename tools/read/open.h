/* Finds a file's format, and starts the reader for it. */
#ifndef TOOLS_READ_OPEN_H
#define TOOLS_READ_OPEN_H

#include "read/source.h"

/* Reports its own failure. Close the source whether or not it opened. */
bool source_open(struct source *source, const char *path, const struct read_as *as);

#endif
