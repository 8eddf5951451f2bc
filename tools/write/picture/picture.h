/* Writes a picture in the format that its name asks for. Each reports its own failure. */
#pragma once

#include "read/source.h"
#include "write/file.h"

/* Whether the format can hold all of the picture. NULL is standard output, which gets PNG. */
bool can_write_picture(const char *path, const struct source *picture);

/* Scales the picture's samples to a type that the format has, in place, and fills in its output. */
bool picture_output(const char *path, struct source *picture, struct output *output);
