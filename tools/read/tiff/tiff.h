/* What the parts of the TIFF reader share. Whatever returns a bool reports its own failure. */
#pragma once

#include "read/picture/picture.h"

#include <tiffio.h>

/* The pixels of one directory; or one slice of a directory that holds several. */
struct plane {
    uint64_t directory;
    uint64_t mask;    /* the directory that says which of its pixels are missing; 0 for none */
    uint64_t shift;   /* bytes from the directory's own strips to this slice */
    uint32_t z;       /* in tiles that have a depth */
    uint32_t channel; /* of a hyperstack */
};

/* How a directory stores a pixel. */
struct pixel_format {
    uint16_t bits, samples, format, photometric;
};

struct tiff {
    TIFF *handle;
    const struct input *input;
    uint64_t at, shift; /* where libtiff reads next, and what is added to that */
    uint64_t reach;     /* the end of all that the file is known to use */
    bool is_decoding, is_cut_short, has_looped;
    bool lacks_extra_samples, lacks_segments; /* the directory does, and libtiff has filled them in */
    char error[200];                          /* the first that libtiff reported */

    struct pixel_format pixel;
    vkhist_type stored_type; /* of a sample that is unpacked, or of an index */
    bool is_offset;          /* ImageJ adds 32768 to signed samples */
    bool is_cielab;          /* a* and b* are signed, whatever the SampleFormat */
    double fill;             /* what a segment that was never written holds */
    struct plane *planes;    /* by page, and then by channel */
    uint32_t plane_count, planes_in_page;
};

/* ---- client.c ---- */

bool tiff_open_handle(struct source *source, struct tiff *tiff);
bool tiff_damaged(const struct source *source, const struct tiff *tiff);

/* Moves to the directory at `offset`; or with 0, to the next. If that leads back to an earlier one, it sets
 * `has_looped`, and fails with no report. */
bool tiff_go_to(const struct source *source, struct tiff *tiff, uint64_t offset);

/* A tag of one 16-bit number, or its default; 0 if it has none. */
uint16_t tiff_short(const struct tiff *tiff, uint32_t tag);

/* A tag that libtiff may not know by name: its value or NULL, and how many elements that has if it says. */
const void *tiff_private_tag(const struct tiff *tiff, uint32_t tag, uint32_t *count);

/* ---- tags.c: of the current directory ---- */

struct page_shape tiff_shape(const struct tiff *tiff);
struct pixel_format tiff_pixel_format(const struct tiff *tiff);

/* Returns whether it has GDAL's tag, and reports nothing. */
bool tiff_nodata(const struct tiff *tiff, double *value);

bool tiff_read_palette(struct source *source, const struct tiff *tiff);

/* Of the first plane, once the planes are in order: sets all that the file declares. */
bool tiff_describe(struct source *source, struct tiff *tiff);

/* ---- stack.c ---- */

/* Adds the planes of the current directory. */
bool tiff_add_planes(const struct source *source, struct tiff *tiff);

/* With the first plane's directory current: finds each plane's channel, and puts the planes in order. */
bool tiff_find_channels(const struct source *source, struct tiff *tiff);

/* ---- ome.c ---- */

/* Sets each plane's channel from OME-XML. */
bool ome_find_channels(const struct source *source, struct tiff *tiff, const char *xml);

/* ---- pixels.c ---- */

/* Puts a plane's samples in the page, from `channel` on; and then its mask, if the source takes that. */
bool tiff_read_plane(struct source *source, const struct plane *plane, uint64_t page_index, uint32_t channel);
