/* A file of any kind, as blocks of whole pixels. Pictures and text are decoded at once; arrays are streamed.
 */
#ifndef TOOLS_READ_SOURCE_H
#define TOOLS_READ_SOURCE_H

#include "args/options.h"
#include "read/input.h"

/* Of a channel, with its final 0. A longer one is cut. */
#define MAX_NAME_SIZE 256

/* As many as NumPy allows. */
#define MAX_DIMENSIONS 64

/* What has to be done to an array's samples. */
struct array_form {
    bool size_is_promised; /* by a header: any other amount is an error */
    bool swap_bytes;
    char wide_integers; /* 'i' or 'u' if 64-bit ones become f64 */
    bool fortran_order;
    unsigned dimensions;
    uint64_t lengths[MAX_DIMENSIONS];
};

/* How a picture's stored values are to be shown. Counting ignores it. Zero is the usual. */
struct look {
    unsigned bits; /* of a sample, if they are under 8 */
    bool zero_is_white;
    unsigned orientation;   /* as TIFF and Exif number it */
    unsigned char *profile; /* ICC */
    size_t profile_size;
};

struct source {
    struct input input;
    struct read_as as;
    vkhist_type type;
    uint32_t channels;
    char names[VKHIST_MAX_CHANNELS][MAX_NAME_SIZE];
    uint64_t width, height, images; /* all 0 for raw samples, until they are whole */
    uint64_t size;                  /* bytes of samples, or UNKNOWN_SIZE */
    uint64_t delivered;
    bool is_picture;
    bool is_whole;
    unsigned char *buffer; /* all the samples if it is whole, else the current block */
    struct array_form form;
    struct look look;
};

struct block {
    const unsigned char *samples;
    size_t size; /* 0 at the end */
};

/* Each reports its own failure. Close the source whether or not it opened. */
bool source_open(struct source *source, const char *path, const struct read_as *as);
bool source_next(struct source *source, struct block *block);
void source_close(struct source *source);

/* Before the first block: reads all the samples, into rows in C order. */
bool source_make_whole(struct source *source);

/* Before the first block: allows source_rewind. A pipe then goes through a temporary file. */
bool source_mark(struct source *source);
bool source_rewind(struct source *source);

/* Whether it is a picture whose last channel is alpha. */
bool source_has_alpha(const struct source *source);

static inline size_t source_pixel_size(const struct source *source)
{
    return (size_t)vkhist_type_size(source->type) * source->channels;
}

static inline uint64_t source_pixels(const struct source *source)
{
    return source->width * source->height * source->images;
}

#endif
