/* An input file of any format: the type, shape and names of its samples, and the samples at hand. */
#pragma once

#include "args/options.h"
#include "read/input.h"

/* Bytes in a channel's name, with its final 0. A longer name is cut. */
#define MAX_NAME_SIZE 256

/* As many as NumPy allows. */
#define MAX_DIMENSIONS 64

/* How a raw or .npy file stores its samples. */
struct array_layout {
    bool size_is_declared; /* by a header: any other amount is an error */
    bool swap_bytes;
    char int64_kind; /* 'i' or 'u' for 64-bit integers, which become f64; else 0 */
    bool fortran_order;
    unsigned dimensions;
    uint64_t lengths[MAX_DIMENSIONS];
};

/* How a picture's stored values are to be shown. Counting ignores it. All zero is a plain picture. */
struct appearance {
    unsigned bits;             /* of a sample, if they are under 8 */
    unsigned significant_bits; /* of 16, if the file says */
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
    uint32_t bits; /* that its u16 samples hold; 0 for all */
    char names[VKHIST_MAX_CHANNELS][MAX_NAME_SIZE];
    uint64_t width, height, images; /* all 0 for raw samples, until they are whole */
    uint64_t size;                  /* bytes of samples, or UNKNOWN_SIZE */
    uint64_t delivered;             /* bytes, by source_next */
    bool is_picture;
    bool is_whole;
    unsigned char *buffer; /* all the samples if it is whole, else the current block */
    struct array_layout layout;
    struct appearance appearance;
};

/* For the readers, once the type and the channels are set: gives the source its shape and a zeroed buffer.
 * Reports its own failure. */
bool source_allocate(struct source *source, uint64_t width, uint64_t height, uint64_t images);
void source_close(struct source *source);

#define NUMBERED_CHANNELS "ch0 ch1 ch2 ch3"

/* Takes names with spaces between them. */
void name_channels(struct source *source, const char *names);

/* Whether it is a picture whose last channel is alpha. */
bool source_has_alpha(const struct source *source);

static inline size_t source_pixel_size(const struct source *source)
{
    return (size_t)vkhist_type_size(source->type) * source->channels;
}

/* How many values its u8 or u16 samples can have; 0 for any other type. */
static inline uint32_t source_codes(const struct source *source)
{
    return source->bits ? 1U << source->bits : types[source->type].codes;
}

static inline uint64_t source_pixels(const struct source *source)
{
    return source->width * source->height * source->images;
}
