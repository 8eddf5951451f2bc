/* The ways to open a file as a source, and to get its samples. Each reports its own failure.
 * Close a source whether or not it opened. */
#pragma once

#include "read/source.h"

/* Values stay as stored. Pictures and tables are decoded at once; raw and .npy files are streamed. */
bool source_open(struct source *source, const char *path, const struct read_as *as);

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

/* Reads one whole image as it is meant to be seen: upright, with black at 0, and in 8 bits or more. */
bool picture_open(struct source *picture, const char *path, const struct read_as *as);

/* Read the file of --mask or --weights whole, as one channel: of u8 for a mask, and for weights of a type
 * that the library takes. */
bool mask_open(struct source *mask, const struct options *options);
bool weights_open(struct source *weights, const struct options *options);

/* VKHIST_UNWEIGHTED for a source that was never opened. */
vkhist_weights weights_type(const struct source *weights);

/* Whether a mask or weights have a value for each pixel of a whole `source`, or of one of its images. */
bool shapes_match(const struct source *per_pixel, const struct source *source);
