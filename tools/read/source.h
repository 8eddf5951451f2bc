/* An input file of any format: its pages, the type and names of its channels, and the samples at hand. */
#pragma once

#include "args/options.h"
#include "read/declared.h"
#include "read/signature.h"

/* Bytes in a channel's name, with its final 0. A longer name is cut. */
#define MAX_NAME_SIZE 256

/* As many bands as a TIFF can have. */
#define MAX_CHANNELS 65535

/* On a page of a picture, or in a frame. */
#define MAX_PIXELS (UINT64_C(1) << 30)

/* As many as NumPy allows. */
#define MAX_DIMENSIONS 64

/* How a raw or .npy file stores its samples. */
struct array_layout {
    uint64_t start, size; /* in bytes. Only a header gives the size, and any other amount is then an error. */
    bool has_header;
    bool swap_bytes;
    char int64_kind; /* 'i' or 'u' for 64-bit integers, which become f64; else 0 */
    bool fortran_order;
    unsigned dimensions;
    uint64_t lengths[MAX_DIMENSIONS];
};

/* An array's shape, as NumPy prints it. */
struct shape_text {
    char text[MAX_DIMENSIONS * 24];
};
struct shape_text shape_text_of(const struct array_layout *layout);

/* The window of each of some pages, with no gaps. An array whose shape does not matter comes as single rows.
 */
struct piece {
    unsigned char *samples;
    uint8_t *validity; /* with meaning.has_validity: 0 for each pixel that is missing */
    uint64_t width, height;
    uint64_t first_image, images;
    size_t planes_size; /* not 0 for a frame of video, whose channels are planes; it is always image 0 */
};

struct source;

/* A format. Each function reports its own failure. */
struct file_reader {
    enum signature signature;
    /* Sets the source's type, channels and shape, and what the file declares. */
    bool (*open)(struct source *source);
    /* Puts the window of one page in its place in the piece. */
    bool (*read_page)(struct source *source, uint64_t index);
    /* Optional. Frees what the state points to; the state itself is freed afterwards. */
    void (*close)(void *state);
};

struct source {
    struct input input;
    struct read_as as;
    const struct file_reader *reader;
    void *state; /* the reader's own */

    vkhist_type type;
    uint32_t channels;
    uint32_t bits; /* that its u16 samples hold; 0 for all */
    char (*names)[MAX_NAME_SIZE];
    uint64_t width, height, images; /* all 0 for raw samples, unless their shape is needed */
    bool is_picture;
    vkhist_ycbcr ycbcr; /* of a video. It has one image at a time, and any number in all. */
    struct array_layout layout;
    struct meaning meaning;
    struct look look;
    struct palette palette;

    vkhist_rect window; /* what is read of each page; all of it, at first */
    struct piece piece;
    uint64_t page_at_hand; /* for messages */
    uint64_t delivered;    /* pixels, since the start or the last rewind */
};

/* For the readers. It numbers the channels, and reports its own failure. */
bool source_set_channels(struct source *source, uint64_t channels);

/* Takes names with spaces between them, for the first channels. */
void name_channels(struct source *source, const char *names);

/* Whether it is grey or RGB. Reports its own failure. */
bool has_colours(const struct source *source);

void source_close(struct source *source);

static inline size_t source_pixel_size(const struct source *source)
{
    return (size_t)vkhist_type_size(source->type) * source->channels;
}

/* The value of white, or in a white-is-zero picture of black. That of floats is 1. */
double source_highest(const struct source *source);

/* How many values its u8 or u16 samples can have; 0 for any other type. */
static inline uint32_t source_codes(const struct source *source)
{
    return types[source->type].codes ? (uint32_t)source_highest(source) + 1 : 0;
}

static inline bool source_is_cropped(const struct source *source)
{
    return source->window.width < source->width || source->window.height < source->height;
}

/* The layout of a video's pieces. */
static inline vkhist_ycbcr piece_ycbcr(const struct source *source)
{
    return source->ycbcr && source->channels == 3 && source_is_cropped(source) ? VKHIST_YUV444
                                                                               : source->ycbcr;
}

static inline size_t piece_pixels(const struct piece *piece)
{
    return (size_t)(piece->width * piece->height * piece->images);
}

/* Bytes of samples at hand. */
static inline size_t piece_size(const struct source *source)
{
    return source->ycbcr ? source->piece.planes_size
                         : piece_pixels(&source->piece) * source_pixel_size(source);
}

#define VALUES_AT_ONCE 1024

/* Gets one channel of the piece's pixels from `first` on. Returns how many: VALUES_AT_ONCE, or all that are
 * left. */
size_t piece_values(const struct source *source, uint32_t channel, size_t first, double *values);
