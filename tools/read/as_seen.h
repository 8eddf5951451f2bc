/* One picture or stack as it is meant to be seen: upright, with black at 0, in 8 bits or more, and with no
 * channels but its colours and then its alpha. Integer colours are not premultiplied, nor any that are to be
 * corrected. */
#pragma once

#include "read/marks.h"

struct picture {
    struct source source;
    uint8_t *marks; /* of the stored pixels; NULL if none can be missing or transparent */
};

enum picture_use {
    TO_METER,   /* as the next, but it must not be a stack */
    TO_MEASURE, /* the colours are marked as missing */
    TO_CORRECT  /* all the channels but alpha are */
};

/* Reads `window`, or all if that is zeros. Reports its own failure. Close the picture whether or not it
 * opened. */
bool picture_open(struct picture *picture, const char *path, struct read_as as, vkhist_rect window,
                  enum picture_use use);
void picture_close(struct picture *picture);

/* Whether a pixel of a picture TO_CORRECT is missing in every channel. */
static inline bool is_all_missing(const struct picture *picture, size_t pixel)
{
    return picture->marks && (picture->marks[pixel] & (MISSING_IN_SOME | PRESENT_IN_SOME)) == MISSING_IN_SOME;
}
