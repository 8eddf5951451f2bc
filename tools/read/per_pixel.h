/* A mask or weights: a file with one value for each pixel of the input, or of one of its images.
 * Whatever returns a bool reports its own failure. */
#pragma once

#include "read/source.h"

struct per_pixel {
    const char *name;
    unsigned char *values; /* those in the input's window, with no gaps; NULL if there is no such file */
    vkhist_type type;      /* u8 for a mask, and for weights one that the library takes */
    uint64_t width, height, images;
    bool is_cropped;
    bool has_negative;
};

/* `source` is the first input, with its window set. The caller frees the values, whether or not these
 * succeed. */
bool mask_open(struct per_pixel *mask, const struct options *options, const struct source *source);
bool weights_open(struct per_pixel *weights, const struct options *options, const struct source *source);

static inline vkhist_weights weights_type(const struct per_pixel *weights)
{
    return weights->values ? types[weights->type].weights : VKHIST_UNWEIGHTED;
}

bool shapes_match(const struct per_pixel *per_pixel, const struct source *source);

/* Whether the same values serve each of the source's images. */
static inline bool is_repeated(const struct per_pixel *per_pixel, const struct source *source)
{
    return per_pixel->width * per_pixel->height * per_pixel->images !=
           source->width * source->height * source->images;
}
