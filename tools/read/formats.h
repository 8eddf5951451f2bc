/* The reader of each format. Whatever returns a bool reports its own failure. */
#pragma once

#include "read/source.h"

extern const struct file_reader png_reader, jpeg_reader, tiff_reader, exr_reader, table_reader, npy_reader,
    raw_reader, y4m_reader;

/* Makes the next frame the piece. `*has_frame` is false at the end. */
bool y4m_read_frame(struct source *source, bool *has_frame);

/* ---- Raw and .npy files ---- */

/* Sets the source's channels, and checks the array's size if it comes in pages. */
bool array_begin(struct source *source);
bool array_read_page(struct source *source, uint64_t index);

/* Whether the source is an array that comes in blocks of one row each. An empty block is the end. */
bool comes_in_blocks(const struct source *source);
bool array_read_block(struct source *source);

void swap_bytes(unsigned char *bytes, size_t size, size_t sample_size);

/* Turns 64-bit integers of NumPy's `kind` into doubles, where they lie. */
bool make_doubles(const struct input *input, char kind, void *samples, size_t count);
