/* Text files as UTF-8, whatever they were saved as. */
#ifndef TOOLS_READ_TEXT_ENCODING_H
#define TOOLS_READ_TEXT_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

/* Returns new text that ends in a 0 and has no other, and no byte order mark. UTF-16 needs its mark, and what
 * is not UTF-8 is taken as Windows-1252. Reports its own failure, and returns NULL. */
char *decode_text(const char *name, const unsigned char *bytes, size_t size);

/* By its first few bytes. */
bool may_be_text(const unsigned char *bytes, size_t size);

#endif
