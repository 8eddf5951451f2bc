/* A file of any kind, as blocks of whole pixels. Pictures are decoded at once; arrays are streamed. */
#ifndef TOOLS_READ_SOURCE_H
#define TOOLS_READ_SOURCE_H

#include "options.h"
#include "read/input.h"

struct source {
    struct input input;
    vkhist_type type;
    uint32_t channels;
    const char *const *names; /* of the channels */
    uint64_t size;            /* bytes of samples, or UNKNOWN_SIZE */
    uint64_t delivered;
    bool size_is_promised; /* by a header: any other amount is an error */
    bool swap_bytes;
    uint32_t width, height; /* of a picture; 0 for an array */
    unsigned char *buffer;  /* the whole picture, or the array's current block */
};

struct block {
    const unsigned char *samples;
    size_t size; /* 0 at the end */
};

/* Each reports its own failure. Close the source whether or not it opened. */
bool source_open(struct source *source, const char *path, const struct options *options);
bool source_next(struct source *source, struct block *block);
void source_close(struct source *source);

static inline size_t source_pixel_size(const struct source *source)
{
    return (size_t)type_size(source->type) * source->channels;
}

#endif
