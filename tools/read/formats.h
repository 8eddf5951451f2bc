/* The readers behind source.h. Each reports its own failure. */
#ifndef TOOLS_READ_FORMATS_H
#define TOOLS_READ_FORMATS_H

#include "read/source.h"

/* Decode a whole file's bytes into the source. */
bool png_decode(struct source *source, const unsigned char *bytes, size_t size);
bool jpeg_decode(struct source *source, const unsigned char *bytes, size_t size);

/* Reads the header, and leaves the input at the first sample. The source's channels are set already. */
bool npy_begin(struct source *source);

/* For the decoders: checks the size, names the channels as grey or RGB, and allocates the buffer.
 * The source's type and channels are set already. */
bool picture_begin(struct source *source, uint32_t width, uint32_t height);

#endif
