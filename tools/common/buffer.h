/* Scratch memory that is kept from one use to the next. */
#pragma once

#include "common/report.h"

#include <stdlib.h>

struct buffer {
    void *bytes;
    size_t size;
};

/* Returns at least `size` bytes, whose old contents may be lost; or reports that there are none. */
static inline void *reserve(struct buffer *buffer, size_t size)
{
    if (size >= buffer->size) {
        free(buffer->bytes);
        buffer->bytes = malloc(size + 1);
        buffer->size = buffer->bytes ? size + 1 : 0;
    }
    if (!buffer->bytes)
        report("out of memory for %zu bytes", size);
    return buffer->bytes;
}
