/* Writes a picture. */
#ifndef TOOLS_WRITE_PNG_H
#define TOOLS_WRITE_PNG_H

#include "read/source.h"

/* `picture` is whole, of u8 or u16. "-" is standard output. Reports its own failure. */
bool png_write(const char *path, const struct source *picture);

#endif
