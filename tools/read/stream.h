/* Delivers a source's samples, in blocks or whole. Raw and .npy files are read only now, as they are asked
 * for. Each reports its own failure. */
#ifndef TOOLS_READ_STREAM_H
#define TOOLS_READ_STREAM_H

#include "read/source.h"

struct block {
    const unsigned char *samples;
    size_t size; /* whole pixels; 0 at the end */
};

bool source_next(struct source *source, struct block *block);

/* Before the first block: reads all the samples, into rows in C order. */
bool source_make_whole(struct source *source);

/* Before the first block: allows source_rewind. A pipe then goes through a temporary file. */
bool source_mark(struct source *source);
bool source_rewind(struct source *source);

#endif
