/* Opens a file as a source, and gets its samples. Each reports its own failure. */
#pragma once

#include "read/source.h"

/* Reads the header, or all of a table. Close the source whether or not it opened. */
bool source_open(struct source *source, const char *path, const struct read_as *as);

/* Before the first piece: makes --roi the window, if it is given. */
bool source_crop(struct source *source, vkhist_rect roi);

/* For the end of a message about the source's size. It reports nothing, and may be empty. */
const char *hint_of_rows(const struct source *source);

/* Reads the next piece: as many pages as have `most_pixels`, and at least one. Values stay as stored.
 * `*has_piece` is false at the end. */
bool source_next(struct source *source, uint64_t most_pixels, bool *has_piece);

/* Reads all the pages as one piece. The source was opened with `needs_shape`. A video must have one frame. */
bool source_read_all(struct source *source);

/* Starts again. Call it before the first piece too, so that a pipe can be copied to a temporary file. */
bool source_rewind(struct source *source);
