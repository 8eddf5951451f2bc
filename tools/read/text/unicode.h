/* A table's text as UTF-8, and the comparison of names in it. Both are libunistring's work. */
#pragma once

#include "read/input.h"

/* By its first few bytes. */
bool looks_like_text(const struct input *input);

/* Reads all of the input. Returns new text in valid UTF-8, with no byte order mark and no 0 but the last.
 * With no `encoding`, the input is UTF-16 if it has that mark, else UTF-8 if it can be, else Latin-1.
 * Reports its own failure, and returns NULL. */
char *read_text(struct input *input, const char *encoding);

/* Whether two names differ only in letter case, or in how their accents are composed. */
bool same_name(const char *a, const char *b);
